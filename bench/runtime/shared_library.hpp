#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>

namespace boost::dll {
class shared_library;
}

namespace flopsmith {

/// A library opened at run time. It is never closed: drivers leave threads and exit handlers behind.
class SharedLibrary {
 public:
  /// Takes a path, or a file name to look for where the system keeps libraries.
  static std::optional<SharedLibrary> open(const std::filesystem::path& file);

  /// Also looks in the toolkit that the build saw, and then in `cuda_folders`.
  static std::optional<SharedLibrary> open_from_cuda_toolkit(const std::string& file_name);

  /// The major versions of a toolkit's library to try, the build's own first: a driver that serves only
  /// CUDA 12 loads no code from 13.
  static std::array<int, 2> cuda_toolkit_versions();

  /// Throws DeviceError if the library lacks it.
  template <class Signature>
  [[nodiscard]] Signature* function(const char* name) const {
    return reinterpret_cast<Signature*>(address(name));
  }

  /// With links resolved, so that its name often ends in the full version.
  [[nodiscard]] std::filesystem::path file() const;

 private:
  explicit SharedLibrary(const boost::dll::shared_library& library) : library_(&library) {}
  [[nodiscard]] void* address(const char* name) const;

  const boost::dll::shared_library* library_;
};

}  // namespace flopsmith
