#pragma once

#include "kernels/gemm/schedule.hpp"
#include "kernels/gemm/tiled_layout.hpp"

namespace flopsmith::gemm {

/// The kernel's tile, and a model of the time that a step takes.
Tiling tiling_of(const Tiled& tiled, const Problem& problem, const Target& target);

}  // namespace flopsmith::gemm
