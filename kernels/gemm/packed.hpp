#pragma once

#include "kernels/gemm/generator.hpp"

namespace flopsmith::gemm {

/// For CPUs: each work-item owns a region of C, and packs its own cache blocks. No barriers, one launch.
Family packed_family();

}  // namespace flopsmith::gemm
