#include "bench/gemm/matrices.hpp"

#include <algorithm>

namespace flopsmith::gemm {

void write_matrix(Buffer& buffer, const TestData& data, Matrix matrix) {
  const std::size_t bytes = data.bytes(matrix);
  std::vector<std::byte> piece(std::min(bytes, transfer_bytes));
  for (std::size_t offset = 0; offset < bytes; offset += piece.size()) {
    piece.resize(std::min(piece.size(), bytes - offset));
    data.fill(matrix, static_cast<std::int64_t>(offset / size_of(data.type_of(matrix))), piece);
    buffer.write(offset, piece);
  }
}

Matrices::Matrices(Device& device, const Problem& problem) : device_(device) {
  const TestData data(problem, DataKind::random);
  std::ranges::transform(std::array{Matrix::a, Matrix::b, Matrix::c}, buffers_.begin(),
                         [&](Matrix matrix) { return device.allocate(data.bytes(matrix)); });
}

void Matrices::load(const TestData& data) {
  for (const Matrix matrix : {Matrix::a, Matrix::b, Matrix::c}) {
    if (matrix != Matrix::c || data.problem().beta != 0) write_matrix(buffer(matrix), data, matrix);
  }
}

Enqueue Matrices::bind(const Multiplier& multiplier, const TestData& data) {
  return multiplier(data.problem(), buffer(Matrix::a), buffer(Matrix::b), buffer(Matrix::c));
}

}  // namespace flopsmith::gemm
