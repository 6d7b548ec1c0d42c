#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "kernels/tensor/instructions.hpp"

namespace flopsmith::tensor {

/// Random non-zero integers for the kernel to multiply, and what it must make of them. Every block has the
/// same, and each of its warps has its own rows of A.
class Operands {
 public:
  Operands(const Instruction& instruction, std::uint32_t seed);

  /// The content of the kernel's input buffer.
  [[nodiscard]] std::vector<std::byte> bytes() const;

  /// What one launch adds to the output of each work-item of a block.
  [[nodiscard]] std::vector<std::uint32_t> checksums(std::int64_t iterations) const;

 private:
  using Line = std::vector<int>;  ///< Along k.

  Instruction instruction_;
  std::vector<Line> a_rows_;
  std::vector<Line> b_columns_;
};

}  // namespace flopsmith::tensor
