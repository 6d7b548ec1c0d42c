#pragma once

#include <boost/core/noncopyable.hpp>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <system_error>

#include "results/error.hpp"

namespace flopsmith {

/// A new folder that only this user can read. It is removed with all that it holds.
class TemporaryFolder : boost::noncopyable {
 public:
  TemporaryFolder() {
    std::string name = (absolute(std::filesystem::temp_directory_path()) / "flopsmith-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
      throw InputError("cannot make a temporary folder: " + std::generic_category().message(errno));
    }
    path_ = name;
  }
  ~TemporaryFolder() {
    std::error_code left_behind;
    std::filesystem::remove_all(path_, left_behind);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace flopsmith
