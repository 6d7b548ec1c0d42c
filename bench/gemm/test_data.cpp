#include "bench/gemm/test_data.hpp"

#include <cstring>
#include <limits>

#include "kernels/vectorized.hpp"

namespace flopsmith::gemm {
namespace {

constexpr double integer_alpha = 2;
constexpr double integer_beta = -3;

std::int32_t integer_at(Matrix matrix, std::int64_t index, std::uint32_t largest) {
  return static_cast<std::int32_t>(2 * (scramble(static_cast<std::uint32_t>(matrix), index) & largest) -
                                   largest);
}

template <class Real>
Real random_at(Matrix matrix, std::int64_t index) {
  const auto draw = [&](std::uint32_t stream) {
    return static_cast<Real>(
        static_cast<std::int32_t>(scramble(stream + static_cast<std::uint32_t>(matrix), index)));
  };
  if constexpr (sizeof(Real) == sizeof(float)) return draw(0) * 0x1p-31F;
  return draw(0) * Real{0x1p-31} + draw(3) * Real{0x1p-63};
}

template <class Element>
void generate(std::span<std::byte> bytes, std::int64_t first, Element element) {
  using Value = decltype(element(first));
  const std::size_t count = bytes.size() / sizeof(Value);
  std::byte* const out = bytes.data();
  for (std::size_t i = 0; i < count; ++i) {
    const Value value = element(first + static_cast<std::int64_t>(i));
    std::memcpy(out + i * sizeof value, &value, sizeof value);
  }
}

FLOPSMITH_VECTORIZED void generate_reals(Scalar type, DataKind kind, Matrix matrix, bool poison,
                                         std::uint32_t largest, std::int64_t first,
                                         std::span<std::byte> bytes) {
  with_host_type(type, [=](auto zero) {
    using Real = decltype(zero);
    if (poison) {
      generate(bytes, first, [](std::int64_t) { return std::numeric_limits<Real>::quiet_NaN(); });
    } else if (kind == DataKind::random) {
      generate(bytes, first, [=](std::int64_t i) { return random_at<Real>(matrix, i); });
    } else {
      generate(bytes, first,
               [=](std::int64_t i) { return static_cast<Real>(integer_at(matrix, i, largest)); });
    }
  });
}

FLOPSMITH_VECTORIZED void generate_integers(Matrix matrix, std::uint32_t largest, std::int64_t first,
                                            std::span<std::byte> bytes) {
  generate(bytes, first, [=](std::int64_t i) { return integer_at(matrix, i, largest); });
}

}  // namespace

TestData::TestData(const Problem& problem, DataKind kind) : problem_(problem), kind_(kind) {
  if (kind != DataKind::integers) return;
  if (problem.alpha != 1) problem_.alpha = integer_alpha;
  if (problem.beta != 0) problem_.beta = integer_beta;
  // A float holds every integer up to 2^24.
  const auto largest_result = [&] {
    return largest_integer_ *
           (integer_alpha * largest_integer_ * static_cast<double>(problem.k) - integer_beta);
  };
  while (largest_integer_ > 1 && largest_result() > 0x1p24) largest_integer_ /= 2;
}

std::int64_t TestData::elements(Matrix matrix) const {
  if (matrix == Matrix::c) return problem_.m * problem_.n;
  return (matrix == Matrix::a ? problem_.m : problem_.n) * problem_.k;
}

void TestData::fill(Matrix matrix, std::int64_t first, std::span<std::byte> bytes) const {
  const bool poison = matrix == Matrix::c && problem_.beta == 0;
  generate_reals(problem_.type, kind_, matrix, poison, largest_integer_, first, bytes);
}

void TestData::fill_integers(Matrix matrix, std::int64_t first, std::span<std::int32_t> values) const {
  generate_integers(matrix, largest_integer_, first, std::as_writable_bytes(values));
}

double TestData::at(Matrix matrix, std::int64_t index) const {
  if (kind_ == DataKind::integers) return integer_at(matrix, index, largest_integer_);
  return with_host_type(problem_.type,
                        [&](auto zero) -> double { return random_at<decltype(zero)>(matrix, index); });
}

}  // namespace flopsmith::gemm
