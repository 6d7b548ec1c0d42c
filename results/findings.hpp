#pragma once

#include <vector>

#include "results/run.hpp"

namespace flopsmith {

/// What the run's verified rows say, card by card. It depends on nothing but those rows and their devices,
/// and claims nothing that their noise could explain.
std::vector<Finding> findings_of(const Run& run);

}  // namespace flopsmith
