#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/job.hpp"

// The kernels of the latency and overlap suites. Each takes one buffer of 32-bit words.
namespace flopsmith::queues {

/// Adds one to the first word.
Job counting_job();

Source spin_source();
/// Each work-item takes its word that many steps further.
Launch spin_launch(std::size_t blocks, std::size_t block_size, std::int32_t steps);

/// What some steps of the spin kernel do to a word.
struct Leap {
  std::uint32_t scale = 1;
  std::uint32_t offset = 0;

  [[nodiscard]] std::uint32_t from(std::uint32_t state) const { return state * scale + offset; }
};

/// Takes time in the logarithm of `steps`.
Leap spin_leap(std::uint64_t steps);

}  // namespace flopsmith::queues
