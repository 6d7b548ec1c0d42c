#pragma once

#include <cstdint>

#include "kernels/scalar.hpp"

namespace flopsmith::gemm {

/// C = alpha op(A) op(B) + beta C. Matrices are column-major, with no gaps between columns. C is not read
/// when beta is 0. A and B are of `type`; the sums, alpha, beta and C are of `sum_type(type)`.
struct Problem {
  Scalar type = Scalar::float32;
  std::int64_t m = 1;
  std::int64_t n = 1;
  std::int64_t k = 1;
  bool transpose_a = false;
  bool transpose_b = false;
  double alpha = 1;
  double beta = 0;

  [[nodiscard]] std::int64_t lda() const { return transpose_a ? k : m; }
  [[nodiscard]] std::int64_t ldb() const { return transpose_b ? n : k; }
  [[nodiscard]] std::int64_t ldc() const { return m; }
  [[nodiscard]] double flops() const {
    return 2 * static_cast<double>(m) * static_cast<double>(n) * static_cast<double>(k);
  }
};

}  // namespace flopsmith::gemm
