#pragma once

#include <cstdint>
#include <string_view>

// How a kernel on an NVIDIA card counts the clock that it ran at.
namespace flopsmith::peak {

/// What each launch adds to, from the clocks of its work-groups. The parts of a chip differ by about 1%.
struct Elapsed {
  std::int64_t cycles = 0;
  std::int64_t nanoseconds = 0;
};

/// A kernel calls it with -1 as it starts, and with 1 as it ends. In a huge grid only some groups count, or
/// the atomics would set the speed.
inline constexpr std::string_view add_clocks_source =
    R"(#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
static inline void add_clocks(__global long* elapsed, long sign) {
  if (get_local_id(0) > 0 || get_group_id(0) >= 16384) return;
  long cycles = 0, nanoseconds = 0;
  asm volatile("mov.u64 %0, %%clock64; mov.u64 %1, %%globaltimer;" : "=l"(cycles), "=l"(nanoseconds));
  atom_add(elapsed, sign * cycles);
  atom_add(elapsed + 1, sign * nanoseconds);
})";

}  // namespace flopsmith::peak
