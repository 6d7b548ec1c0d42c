#pragma once

#include <functional>

#include "bench/measure/sampler.hpp"
#include "kernels/tensor/instructions.hpp"

namespace flopsmith::tensor {

/// Runs the instruction on every compute unit, checks all that it computed, and ends the row. `alive` is
/// called between launches.
Row measure_peak(Row row, Device& device, const Instruction& instruction, const SamplingRule& rule,
                 const std::function<void()>& alive);

}  // namespace flopsmith::tensor
