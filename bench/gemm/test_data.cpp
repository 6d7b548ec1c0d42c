#include "bench/gemm/test_data.hpp"

#include <cstring>
#include <limits>

#include "kernels/narrow.hpp"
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

/// Calls `function` with a zero of the C++ type that elements are drawn in, and with what turns one into its
/// stored form.
template <class Function>
void with_encoding(Scalar type, Function function) {
  switch (type) {
    case Scalar::half:
      return function(0.0F, [](float value) { return to_half(value); });
    case Scalar::bfloat16:
      return function(0.0F, [](float value) { return to_bfloat16(value); });
    case Scalar::tf32:
      return function(0.0F, [bits = significant_bits(type)](float value) { return truncated(value, bits); });
    default:
      return with_host_type(type, [&](auto zero) { function(zero, [](auto value) { return value; }); });
  }
}

FLOPSMITH_VECTORIZED void generate_reals(Scalar type, DataKind kind, Matrix matrix, std::uint32_t largest,
                                         std::int64_t first, std::span<std::byte> bytes) {
  with_encoding(type, [=](auto zero, auto encode) {
    using Real = decltype(zero);
    if (kind == DataKind::random) {
      generate(bytes, first, [=](std::int64_t i) { return encode(random_at<Real>(matrix, i)); });
    } else {
      generate(bytes, first,
               [=](std::int64_t i) { return encode(static_cast<Real>(integer_at(matrix, i, largest))); });
    }
  });
}

FLOPSMITH_VECTORIZED void generate_poison(Scalar type, std::span<std::byte> bytes) {
  with_host_type(type, [=](auto zero) {
    generate(bytes, 0, [](std::int64_t) { return std::numeric_limits<decltype(zero)>::quiet_NaN(); });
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
  // A float holds every integer up to 2^24, and even a bfloat16 holds each input.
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

Scalar TestData::type_of(Matrix matrix) const {
  return matrix == Matrix::c ? sum_type(problem_.type) : problem_.type;
}

std::size_t TestData::bytes(Matrix matrix) const {
  return static_cast<std::size_t>(elements(matrix)) * size_of(type_of(matrix));
}

std::vector<std::byte> TestData::encode(Matrix matrix, double value) const {
  std::vector<std::byte> element(size_of(type_of(matrix)));
  with_encoding(type_of(matrix), [&](auto zero, auto stored) {
    generate(element, 0, [&](std::int64_t) { return stored(static_cast<decltype(zero)>(value)); });
  });
  return element;
}

void TestData::fill(Matrix matrix, std::int64_t first, std::span<std::byte> bytes) const {
  if (matrix == Matrix::c && problem_.beta == 0) return generate_poison(problem_.type, bytes);
  generate_reals(type_of(matrix), kind_, matrix, largest_integer_, first, bytes);
}

void TestData::fill_integers(Matrix matrix, std::int64_t first, std::span<std::int32_t> values) const {
  generate_integers(matrix, largest_integer_, first, std::as_writable_bytes(values));
}

double TestData::at(Matrix matrix, std::int64_t index) const {
  if (kind_ == DataKind::integers) return integer_at(matrix, index, largest_integer_);
  const Scalar type = type_of(matrix);
  if (type == Scalar::float64) return random_at<double>(matrix, index);
  const auto drawn = random_at<float>(matrix, index);
  return type == Scalar::half ? from_half(to_half(drawn)) : truncated(drawn, significant_bits(type));
}

}  // namespace flopsmith::gemm
