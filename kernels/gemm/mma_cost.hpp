#pragma once

#include "kernels/gemm/mma_layout.hpp"
#include "kernels/gemm/schedule.hpp"

namespace flopsmith::gemm {

/// The kernel's tiles, and a model of what a step takes.
Tiling tiling_of(const Mma& mma, const Problem& problem, const Target& target);

/// The cost of its cheapest schedule, and of any repacking.
double cost(const Mma& mma, const Problem& problem, const Target& target);

}  // namespace flopsmith::gemm
