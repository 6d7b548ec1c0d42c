#include "kernels/peak/replay.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/narrow.hpp"
#include "kernels/peak/checksum.hpp"
#include "kernels/vectorized.hpp"

namespace flopsmith::peak {
namespace {

/// Rounded up to whole vectors.
template <class Real>
using Chains = std::array<Real, 64>;
static_assert(distinct_seeds <= Chains<float>().size());

/// In (-1.9, 1.7), where the square forms stay bounded, and with a full mantissa.
template <class Real>
Real seed(std::size_t index) {
  return static_cast<Real>(-1.83 + 3.47 * static_cast<double>(index % distinct_seeds) / distinct_seeds);
}

template <class Real>
Chains<Real> run_chains(Form form, std::int64_t steps) {
  Chains<Real> chains;
  for (std::size_t i = 0; i < chains.size(); ++i) chains[i] = seed<Real>(i);
  const auto repeat = [&](auto next) {
    for (std::int64_t step = 0; step < steps; ++step) {
#pragma GCC unroll 64
      for (Real& x : chains) x = next(x);
    }
  };
  switch (form) {
    case Form::square:
      repeat([](Real x) { return std::fma(x, x, Real{square_offset}); });
      break;
    case Form::affine:
      repeat([](Real x) { return std::fma(x, Real{affine_scale}, Real{affine_offset}); });
      break;
    case Form::multiply_add:
      repeat([](Real x) { return x * x + Real{square_offset}; });
      break;
  }
  return chains;
}

/// Rounds to the 11 bits of a half, ties to even. A chain never overflows, and a square that would be
/// subnormal is lost in the offset either way.
double nearest_half(double x) {
  int exponent = 0;
  const double mantissa = std::frexp(x, &exponent);
  return std::ldexp(std::nearbyint(std::ldexp(mantissa, 11)), exponent - 11);
}

std::uint16_t half_bits(double x) { return to_half(static_cast<float>(nearest_half(x))); }

/// Doubles hold every product and sum here exactly. The chain is followed only until it closes its cycle.
std::uint16_t run_half_chain(std::size_t index, Form form, std::int64_t steps) {
  std::vector<double> path{nearest_half(seed<double>(index))};
  while (std::ssize(path) <= steps) {
    const double square = path.back() * path.back();
    const double next =
        nearest_half((form == Form::square ? square : nearest_half(square)) + half_square_offset);
    const auto met = std::ranges::find(path, next);
    if (met != path.end()) return half_bits(met[(steps - std::ssize(path)) % (path.end() - met)]);
    path.push_back(next);
  }
  return half_bits(path.back());
}

/// What each seed has become, as a term of a checksum.
FLOPSMITH_VECTORIZED Checksums final_bits(Scalar type, Form form, std::int64_t steps) {
  Checksums bits{};
  with_host_type(type, [&](auto zero) {
    const auto chains = run_chains<decltype(zero)>(form, steps);
    for (std::size_t i = 0; i < bits.size(); ++i) bits[i] = bits_of(chains[i]);
  });
  return bits;
}

Checksums final_half_bits(Form form, std::int64_t steps) {
  Checksums bits{};
  for (std::size_t i = 0; i < bits.size(); ++i) bits[i] = run_half_chain(i, form, steps);
  return bits;
}

}  // namespace

std::vector<std::byte> seeds(const Variant& variant) {
  const auto filled = [&](auto value_at) {
    std::vector<decltype(value_at(0))> values(distinct_seeds + static_cast<std::size_t>(variant.lanes()));
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = value_at(i);
    const auto bytes = std::as_bytes(std::span(values));
    return std::vector<std::byte>(bytes.begin(), bytes.end());
  };
  if (variant.type == Scalar::half) return filled([](std::size_t i) { return half_bits(seed<double>(i)); });
  return with_host_type(variant.type, [&](auto zero) { return filled(seed<decltype(zero)>); });
}

Checksums replay(const Variant& variant, std::int64_t iterations) {
  const std::int64_t steps = iterations * variant.unroll;
  const Checksums bits = variant.type == Scalar::half ? final_half_bits(variant.form, steps)
                                                      : final_bits(variant.type, variant.form, steps);
  Checksums checksums{};
  for (std::size_t item = 0; item < checksums.size(); ++item) {
    for (std::size_t lane = 0; lane < static_cast<std::size_t>(variant.lanes()); ++lane) {
      checksums[item] += bits[(item + lane) % distinct_seeds];
    }
  }
  return checksums;
}

}  // namespace flopsmith::peak
