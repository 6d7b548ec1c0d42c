#pragma once

#include <string>

#include "results/report/card.hpp"

namespace flopsmith::report {

/// A line for each problem and requested profile among `rows`, smallest first: our speed on each runtime,
/// then that of each of the card's peers, with the ratios. Three or more shapes get a summary.
std::string gemm_grid(const CardRows& card, const Rows& rows);

}  // namespace flopsmith::report
