#pragma once

#include <cstdint>

#include "kernels/job.hpp"
#include "kernels/tensor/instructions.hpp"

// The kernel that keeps the matrix units busy with one instruction.
namespace flopsmith::tensor {

/// How often an iteration adds the same product.
inline constexpr int repeats = 32;

/// What every sum starts from. It is odd and `repeats` is even, so no checksum meets the sign of a zero.
inline constexpr int first_sum = 1;

/// The tiles of 8 columns that a warp sums into. With `mma.sync` each is a chain of instructions of its own.
int tiles(const Instruction& instruction);

Source source(const Instruction& instruction);

/// Its buffers are those of peak::Slot, and then one that holds a peak::Elapsed.
Launch launch(std::int64_t blocks, std::int64_t iterations);

/// Multiplications and additions.
double operations(const Instruction& instruction, std::int64_t blocks, std::int64_t iterations);

}  // namespace flopsmith::tensor
