#pragma once

#include <cstdint>
#include <string_view>

// How a kernel on an NVIDIA card counts the clock that it ran at.
namespace flopsmith::peak {

/// What each launch adds to, from the clocks of its first work-item.
struct Elapsed {
  std::int64_t cycles = 0;
  std::int64_t nanoseconds = 0;
};

/// A kernel calls it with -1 as it starts, and with 1 as it ends.
inline constexpr std::string_view add_clocks_source =
    R"(static inline void add_clocks(__global long* elapsed, long sign) {
  if (get_global_id(0) > 0) return;
  long cycles = 0, nanoseconds = 0;
  asm volatile("mov.u64 %0, %%clock64; mov.u64 %1, %%globaltimer;" : "=l"(cycles), "=l"(nanoseconds));
  elapsed[0] += sign * cycles;
  elapsed[1] += sign * nanoseconds;
})";

}  // namespace flopsmith::peak
