#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "bench/runtime/device.hpp"
#include "results/row.hpp"

namespace flopsmith {

/// One batch of runs, by both clocks.
struct Reading {
  double host_seconds = 0;
  std::optional<double> device_seconds;
};

Reading read_clocks(Device& device, const Enqueue& run, std::int64_t runs);

/// The device's timer, unless the host's clock contradicts it.
Timer trusted_timer(std::span<const Reading> readings);
double trusted_seconds(const Reading& reading);

/// Seconds for one run, from a single batch. Good for searching, not for showing.
double rough_seconds(Device& device, const Enqueue& run, std::int64_t runs = 1);

/// Seconds for one run, sample by sample.
struct Timing {
  std::vector<double> samples;
  Timer timer = Timer::device;
  Load load;  ///< While the samples were taken.

  [[nodiscard]] double median() const;
  /// The median absolute deviation, as a share of the median.
  [[nodiscard]] double spread() const;
};

/// The row as `ok`, with a value that follows from the timing's median.
Row with_value(Row row, const Timing& timing, double value);

/// The row as `ok`, with its rate in GFLOP/s and its share of the unit's peak for the row's type. That peak
/// is taken at the clock under load if that is known, and else at the device's own. A share that no device
/// can reach shows a wrong clock or count of units, and is left unknown.
Row with_flop_rate(Row row, const Timing& timing, double flops, const DeviceInfo& device,
                   Unit unit = Unit::fma);

}  // namespace flopsmith
