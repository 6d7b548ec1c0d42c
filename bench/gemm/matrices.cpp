#include "bench/gemm/matrices.hpp"

#include <algorithm>

namespace flopsmith::gemm {
namespace {

constexpr std::array all_matrices{Matrix::a, Matrix::b, Matrix::c};

std::size_t bytes_of(const TestData& data, Matrix matrix) {
  return static_cast<std::size_t>(data.elements(matrix)) * size_of(data.type_of(matrix));
}

}  // namespace

Matrices::Matrices(Device& device, const Problem& problem) : device_(device) {
  const TestData data(problem, DataKind::random);
  std::ranges::transform(all_matrices, buffers_.begin(),
                         [&](Matrix matrix) { return device.allocate(bytes_of(data, matrix)); });
}

void Matrices::load(const TestData& data) {
  write(data, Matrix::a);
  write(data, Matrix::b);
  if (data.problem().beta != 0) write(data, Matrix::c);
}

Enqueue Matrices::bind(const Multiplier& multiplier, const TestData& data) {
  return multiplier(data.problem(), buffer(Matrix::a), buffer(Matrix::b), buffer(Matrix::c));
}

void Matrices::write(const TestData& data, Matrix matrix) {
  const std::size_t bytes = bytes_of(data, matrix);
  std::vector<std::byte> piece(std::min(bytes, transfer_bytes));
  for (std::size_t offset = 0; offset < bytes; offset += piece.size()) {
    piece.resize(std::min(piece.size(), bytes - offset));
    data.fill(matrix, static_cast<std::int64_t>(offset / size_of(data.type_of(matrix))), piece);
    buffer(matrix).write(offset, piece);
  }
}

}  // namespace flopsmith::gemm
