#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "bench/measure/sampler.hpp"
#include "kernels/peak/elapsed.hpp"

namespace flopsmith::peak {

/// A kernel whose length is set by the iterations of its loop.
struct Loop {
  std::function<Launch(std::int64_t iterations)> launch;
  std::int64_t most_iterations = 1;

  /// For a launch of about that length.
  [[nodiscard]] std::int64_t iterations_for(double seconds, double seconds_each) const;
};

/// The timing of some launches, and what they left in each work-item's output.
struct Tally {
  Timing timing;
  std::vector<std::uint32_t> outputs;
  std::uint32_t launches = 0;
  std::optional<double> reported_mhz;  ///< The gauge's clock, which a counted one replaces in the timing.

  /// One launch should add `expected`, repeated across the grid.
  [[nodiscard]] std::size_t count_wrong(std::span<const std::uint32_t> expected) const;
};

/// Calibrates and times the loops of one program.
class LoopRunner {
 public:
  /// `alive` is called between launches. A launch's buffers after those of peak::Slot are `further`.
  LoopRunner(Device& device, const Source& source, std::span<const std::byte> inputs,
             std::function<void()> alive, std::vector<Buffer*> further = {});

  /// Adds a last buffer, in which the kernels count their clock: see Elapsed. That clock is exact however
  /// short the load, and under some loads it is below the one that the driver reports.
  void count_clock();

  [[nodiscard]] std::size_t max_block_size(const Launch& launch) { return program_->max_block_size(launch); }

  /// The seconds of one iteration, from short launches that are not checked.
  double estimate(const Loop& loop);

  /// Times the launch, and tallies every run of it.
  Tally measure(const Launch& launch, const SamplingRule& rule);

 private:
  Enqueue bind(const Launch& launch);
  /// The clock that was counted since the last call.
  Load take_counted_clock();

  Device& device_;
  std::function<void()> alive_;
  std::unique_ptr<Program> program_;
  std::unique_ptr<Buffer> inputs_;
  std::unique_ptr<Buffer> checksums_;
  std::unique_ptr<Buffer> elapsed_;
  Elapsed last_elapsed_;
  std::vector<Buffer*> further_;
  std::size_t checksum_capacity_ = 0;
};

}  // namespace flopsmith::peak
