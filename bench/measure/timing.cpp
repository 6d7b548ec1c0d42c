#include "bench/measure/timing.hpp"

#include <algorithm>
#include <boost/math/statistics/univariate_statistics.hpp>

#include "bench/measure/stopwatch.hpp"
#include "results/hardware/share.hpp"
#include "results/hardware/theoretical_peak.hpp"

namespace flopsmith {

Reading read_clocks(Device& device, const Enqueue& run, std::int64_t runs) {
  const Stopwatch host;
  const auto device_seconds = device.time([&] {
    for (std::int64_t i = 0; i < runs; ++i) run();
  });
  return {host.seconds(), device_seconds};
}

Timer trusted_timer(std::span<const Reading> readings) {
  // The host's interval contains the device's. It is longer by a round trip, and by any delay in waking.
  constexpr double tolerance = 0.02;
  constexpr double round_trip_seconds = 100e-6;
  const auto possible = [](const Reading& reading) {
    const double seconds = reading.device_seconds.value_or(0);
    return seconds > 0 && seconds <= reading.host_seconds * (1 + tolerance);
  };
  const auto confirmed = [](const Reading& reading) {
    return reading.device_seconds >= reading.host_seconds * (1 - tolerance) - round_trip_seconds;
  };
  const bool trusted = std::ranges::all_of(readings, possible) &&
                       2 * std::ranges::count_if(readings, confirmed) > std::ssize(readings);
  return trusted ? Timer::device : Timer::host;
}

double trusted_seconds(const Reading& reading) {
  return trusted_timer({&reading, 1}) == Timer::device ? reading.device_seconds.value_or(0)
                                                       : reading.host_seconds;
}

double rough_seconds(Device& device, const Enqueue& run, std::int64_t runs) {
  return trusted_seconds(read_clocks(device, run, runs)) / static_cast<double>(runs);
}

double Timing::median() const {
  auto reordered = samples;
  return boost::math::statistics::median(reordered);
}

double Timing::spread() const {
  // Boost 1.74's median_absolute_deviation forgets to subtract the centre.
  const double centre = median();
  auto deviations = samples;
  for (double& deviation : deviations) deviation = std::abs(deviation - centre);
  return boost::math::statistics::median(deviations) / centre;
}

Row with_value(Row row, const Timing& timing, double value) {
  row.status = Status::ok;
  row.measurement = {.value = value,
                     .spread_percent = 100 * timing.spread(),
                     .timer = timing.timer,
                     .samples = timing.samples,
                     .load = timing.load};
  return row;
}

Row with_flop_rate(Row row, const Timing& timing, double flops, const DeviceInfo& device, Unit unit) {
  row = with_value(std::move(row), timing, flops / timing.median() / 1e9);
  Measurement& measured = row.measurement.value();
  const auto share_at = [&](std::optional<double> mhz) {
    return percent_of_peak(measured.value, peak_of(device, unit, row.type, mhz));
  };
  measured.peak_percent = share_at(measured.load.clock_mhz);
  if (!measured.peak_percent && share_at(std::nullopt)) {
    // The speed proves that the device ran faster than the clock that was read.
    measured.peak_percent = share_at(std::nullopt);
    measured.load.clock_mhz.reset();
    measured.load.clock_source.reset();
  }
  return row;
}

}  // namespace flopsmith
