#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/gemm/problem.hpp"

namespace flopsmith::gemm {

enum class DataKind {
  integers,  ///< Small and odd, so that every sum is exact and every product counts.
  random,    ///< In [-1, 1], with the full mantissa of the matrix's type.
};

enum class Matrix { a, b, c };

/// A problem's inputs. Each element is a function of its place, so the host keeps no copy of a matrix.
class TestData {
 public:
  TestData(const Problem& problem, DataKind kind);

  /// The problem to run on this data: integers need a whole alpha and beta.
  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] DataKind kind() const { return kind_; }
  [[nodiscard]] std::int64_t elements(Matrix matrix) const;
  [[nodiscard]] Scalar type_of(Matrix matrix) const;
  [[nodiscard]] std::size_t bytes(Matrix matrix) const;

  // Where the factors of a sum's terms are stored.
  [[nodiscard]] std::int64_t index_in_a(std::int64_t row, std::int64_t step) const {
    return problem_.transpose_a ? row * problem_.k + step : step * problem_.m + row;
  }
  [[nodiscard]] std::int64_t index_in_b(std::int64_t step, std::int64_t column) const {
    return problem_.transpose_b ? step * problem_.n + column : column * problem_.k + step;
  }

  /// The elements from `first` on, as the device holds them. When beta is 0, C is poisoned with NaN.
  void fill(Matrix matrix, std::int64_t first, std::span<std::byte> bytes) const;
  /// The same as integers, for data of that kind.
  void fill_integers(Matrix matrix, std::int64_t first, std::span<std::int32_t> values) const;
  [[nodiscard]] double at(Matrix matrix, std::int64_t index) const;
  /// Any value that the matrix's type holds exactly, as the device holds it.
  [[nodiscard]] std::vector<std::byte> encode(Matrix matrix, double value) const;

 private:
  Problem problem_;
  DataKind kind_;
  std::uint32_t largest_integer_ = 15;
};

/// Well-mixed bits for each place in a stream.
constexpr std::uint32_t scramble(std::uint32_t stream, std::int64_t place) {
  std::uint32_t bits = static_cast<std::uint32_t>(place) * 0x9E3779B1U + (stream + 1) * 0x7F4A7C15U;
  bits = (bits ^ (bits >> 16)) * 0x85EBCA6BU;
  bits = (bits ^ (bits >> 13) ^ stream) * 0xC2B2AE35U;
  return bits ^ (bits >> 16);
}

}  // namespace flopsmith::gemm
