#pragma once

#include <vector>

#include "bench/suites/suite.hpp"

namespace flopsmith {

/// The rows of the memory suite that `roofline_of` needs: the bandwidth beyond the caches, and the roof in
/// each of the settings' types, or else in float.
std::vector<Case> roofline_cases(const Card& card, const Settings& settings);

}  // namespace flopsmith
