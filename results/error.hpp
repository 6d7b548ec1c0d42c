#pragma once

#include <stdexcept>

namespace flopsmith {

/// The user's option or file is at fault. The message names the cause, and is shown as it is.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace flopsmith
