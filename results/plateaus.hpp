#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "results/row.hpp"

namespace flopsmith {

/// Working sets that are read at about one speed: a cache, or the memory.
struct Plateau {
  std::int64_t first_bytes = 0;
  std::int64_t last_bytes = 0;
  double gbps = 0;  ///< The median.
  bool operator==(const Plateau&) const = default;
};

/// From one device's verified read sweep, smallest sets first. A lone point between two levels is in neither.
/// A very noisy sweep gets none, nor does one of over 1000 sets.
std::vector<Plateau> plateaus_of(std::span<const Row> rows, int device);

}  // namespace flopsmith
