#pragma once

#include <map>
#include <string>

namespace flopsmith::own {

/// Where each line came from, in the -D macros followed by a text from `read_source`.
class Places {
 public:
  explicit Places(const std::string& source);

  /// "file:line".
  [[nodiscard]] std::string of(long line) const;

 private:
  struct Place {
    std::string file;
    long line = 0;
  };
  std::map<long, Place> starts_{{1, {"-D", 1}}};  ///< By the line that follows each `#line`.
};

}  // namespace flopsmith::own
