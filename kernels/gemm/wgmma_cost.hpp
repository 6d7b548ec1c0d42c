#pragma once

#include "kernels/gemm/wgmma_schedule.hpp"

namespace flopsmith::gemm {

/// The run time of all of a schedule's launches on `units` compute units, in the unit of `gemm::cost`.
double wgmma_cost(const Wgmma& wgmma, const Problem& problem, const WgmmaSchedule& tasks, int units);

}  // namespace flopsmith::gemm
