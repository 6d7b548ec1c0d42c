#include "bench/measure/sustain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "bench/measure/load_watch.hpp"
#include "bench/measure/stopwatch.hpp"
#include "results/report/phrases.hpp"

namespace flopsmith {
namespace {

/// The stretch of median speed, so that value, samples, clock and share agree. It gets the typical power and
/// throttling of all, and the spread between them if that is the larger.
Measurement middle_of(std::vector<Measurement> stretches) {
  std::ranges::sort(stretches, {}, &Measurement::value);
  Measurement middle = stretches[(stretches.size() - 1) / 2];
  Timing between;
  std::vector<Load> loads;
  for (const Measurement& stretch : stretches) {
    between.samples.push_back(1 / stretch.value);
    loads.push_back(stretch.load);
  }
  middle.spread_percent = std::max(middle.spread_percent, 100 * between.spread());
  const Load typical = typical_load(loads);
  middle.load.watts = typical.watts;
  middle.load.throttled_by = typical.throttled_by;
  return middle;
}

}  // namespace

int Course::slot_of(double seconds) const {
  return static_cast<int>(std::min<double>(seconds / slot_seconds_, most_moments - 1));
}

void Course::add(double seconds, Measurement stretch) {
  if (ends_.empty() || slot_of(seconds) != slot_of(ends_.back())) {
    if (!open_.empty()) closed_.push_back(middle_of(std::exchange(open_, {})));
    ends_.emplace_back();
  }
  ends_.back() = seconds;
  open_.push_back(std::move(stretch));
}

Measurement Course::settled() const {
  std::vector<Measurement> slots = closed_;
  slots.push_back(middle_of(open_));
  Measurement settled = middle_of({slots.end() - (std::ssize(slots) + 2) / 3, slots.end()});
  for (std::size_t i = 0; i < slots.size(); ++i) {
    settled.timeline.push_back({ends_[i], slots[i].value, slots[i].load});
  }
  return settled;
}

Row sustain(double seconds, const Stretch& stretch, const std::function<void(const std::string&)>& note) {
  // Long enough for a gauge's lag, and for the pause in which the output is checked not to cool the device.
  const double length = std::min(seconds, std::clamp(seconds / 20, 0.5, 5.0));
  const SamplingRule rule{.sample_seconds = 0.02,
                          .min_samples = 3,
                          .small_spread = -1,
                          .budget_seconds = length,
                          .awaits_power = true};
  Course course(seconds);
  for (const Stopwatch elapsed;;) {
    Row row = stretch(rule);
    const double at = elapsed.seconds();
    if (!row.measurement) {
      row.reason = fmt::format("after {:.1f} s of load, {}", at, row.reason);
      return row;
    }
    note(report::listed({fmt::format("{:.0f} of {:g} s, {} {}", at, seconds, report::figure(row), row.unit),
                         report::state_of(row.measurement->load)}));
    course.add(at, *row.measurement);
    if (at + length / 2 >= seconds) {
      row.measurement = course.settled();
      return row;
    }
  }
}

}  // namespace flopsmith
