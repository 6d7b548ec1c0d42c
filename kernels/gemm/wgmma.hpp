#pragma once

#include "kernels/gemm/generator.hpp"

namespace flopsmith::gemm {

/// For Hopper on CUDA: persistent work-groups, whose warp groups multiply what the copy engine brings.
Family wgmma_family();

}  // namespace flopsmith::gemm
