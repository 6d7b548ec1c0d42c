#pragma once

#include <functional>

#include "bench/peak/loop_runner.hpp"
#include "kernels/tensor/instructions.hpp"
#include "kernels/tensor/operands.hpp"

namespace flopsmith::tensor {

/// Runs one instruction on every compute unit.
class MatrixPeak {
 public:
  /// `alive` is called between launches.
  MatrixPeak(Device& device, const Instruction& instruction, std::function<void()> alive);

  /// Times it, checks all that it computed, and ends the row.
  Row measure(Row row, const SamplingRule& rule);

 private:
  [[nodiscard]] peak::Loop loop() const;

  const DeviceInfo& device_;
  Instruction instruction_;
  Operands operands_;
  peak::LoopRunner runner_;
  std::int64_t blocks_;
  double iteration_seconds_ = 0;
};

}  // namespace flopsmith::tensor
