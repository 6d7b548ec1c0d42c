#pragma once

#include <cstdint>

namespace flopsmith::memory {

/// Buffers hold the `data` pattern. The other differs from it in every word.
enum class Pattern : std::int32_t { data = 1, poison = 2 };

/// The 32-bit word at an index: a hash that no memory can compress. `words_at` in stream.cl is the same.
constexpr std::uint32_t word_at(std::uint32_t index, Pattern pattern = Pattern::data) {
  std::uint32_t x = (index + static_cast<std::uint32_t>(pattern)) * 0x9E3779B1U;
  x = (x ^ (x >> 15)) * 0x85EBCA77U;
  return x ^ (x >> 13);
}

}  // namespace flopsmith::memory
