#pragma once

#include <optional>

namespace flopsmith {

/// A speed as a percentage of its theoretical peak. No device passes that, so there is none over 102%: then
/// the peak is not the one that held, as for data in a cache.
inline std::optional<double> percent_of_peak(double speed, std::optional<double> peak) {
  constexpr double most_percent = 102;
  if (!peak || *peak <= 0 || 100 * speed > most_percent * *peak) return std::nullopt;
  return 100 * speed / *peak;
}

}  // namespace flopsmith
