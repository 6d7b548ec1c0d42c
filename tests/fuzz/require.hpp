#pragma once

#include <stdexcept>

namespace flopsmith::fuzz {

/// Nothing catches this, so libFuzzer reports the promise and keeps the input.
inline void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

}  // namespace flopsmith::fuzz
