#pragma once

#include "kernels/gemm/mma_layout.hpp"
#include "kernels/template.hpp"

namespace flopsmith::gemm {

/// The `mma.sync` instruction for the type and the target, its operands, and the loops around it.
TemplateValues instruction_values(const Mma& mma, Scalar type, const Target& target);

/// The multiply-adds that the instruction makes in the time of one on the float FMA lanes.
double instruction_rate(Scalar type, const Target& target);

}  // namespace flopsmith::gemm
