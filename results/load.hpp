#pragma once

#include <array>
#include <optional>
#include <vector>

#include "results/names.hpp"

namespace flopsmith {

enum class ClockSource { nvml, sysfs, chain, counted };
constexpr auto labels_of(ClockSource) {
  return std::to_array<std::string_view>({"nvml", "sysfs", "chain", "counted"});
}

/// Why a driver says that it holds the clock down.
enum class Throttle { power, heat, hardware };
constexpr auto labels_of(Throttle) { return std::to_array<std::string_view>({"power", "heat", "hardware"}); }

/// The state of a device while it worked. What could not be read is absent.
struct Load {
  std::optional<double> clock_mhz;
  std::optional<ClockSource> clock_source;
  std::optional<double> watts;
  std::optional<double> celsius;
  std::vector<Throttle> throttled_by;
  bool operator==(const Load&) const = default;
};

/// One stretch of a sustained run.
struct Moment {
  double seconds = 0;  ///< From the start of the load to the end of this stretch.
  double value = 0;    ///< In the row's unit.
  Load load;
  bool operator==(const Moment&) const = default;
};

}  // namespace flopsmith
