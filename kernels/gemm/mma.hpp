#pragma once

#include "kernels/gemm/generator.hpp"

namespace flopsmith::gemm {

/// For NVIDIA's matrix units, on both runtimes: each work-group pipelines tiles through local memory with
/// `cp.async`, and each warp sums with `mma.sync`.
Family mma_family();

}  // namespace flopsmith::gemm
