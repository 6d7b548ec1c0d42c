#pragma once

#include <filesystem>
#include <string>

namespace flopsmith::compile {

/// An empty folder on the same disk as the user's caches, for as long as this lives.
class ScratchCaches {
 public:
  /// Throws std::filesystem::filesystem_error.
  ScratchCaches();
  ScratchCaches(const ScratchCaches&) = delete;
  ~ScratchCaches();

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

 private:
  std::filesystem::path folder_;
};

/// Points this process's kernel cache, and the drivers' own, into the folder. Only the first call counts, and
/// it must come before a driver is loaded.
void keep_caches_in(const std::string& folder);

}  // namespace flopsmith::compile
