#pragma once

#include "kernels/gemm/generator.hpp"

namespace flopsmith::gemm {

/// For GPUs: each work-group pipelines tiles through local memory, and each work-item sums in registers.
Family tiled_family();

}  // namespace flopsmith::gemm
