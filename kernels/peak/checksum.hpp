#pragma once

#include <fmt/core.h>

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

// How the peak kernels, and the host after them, turn a value into a term of a 32-bit checksum.
namespace flopsmith::peak {

/// The order of a launch's buffers. Each work-item adds its checksum to its element of the second.
enum Slot : std::size_t { slot_inputs, slot_checksums, slot_count };

inline std::uint32_t bits_of(float x) { return std::bit_cast<std::uint32_t>(x); }

inline std::uint32_t bits_of(double x) {
  const auto bits = std::bit_cast<std::uint64_t>(x);
  return static_cast<std::uint32_t>(bits) + static_cast<std::uint32_t>(bits >> 32);
}

/// The same function in OpenCL C, for half, float, double or int.
inline std::string bits_of_source(std::string_view type) {
  const char* bits = type == "double" ? "(uint)as_ulong(x) + (uint)(as_ulong(x) >> 32)"
                     : type == "half" ? "as_ushort(x)"
                                      : "as_uint(x)";
  return fmt::format("static inline uint bits_of({} x) {{ return {}; }}", type, bits);
}

}  // namespace flopsmith::peak
