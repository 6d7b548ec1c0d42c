#include "kernels/peak/replay.hpp"

#include <bit>
#include <cmath>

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

std::uint32_t bits_of(float x) { return std::bit_cast<std::uint32_t>(x); }

std::uint32_t bits_of(double x) {
  const auto bits = std::bit_cast<std::uint64_t>(x);
  return static_cast<std::uint32_t>(bits) + static_cast<std::uint32_t>(bits >> 32);
}

}  // namespace

std::vector<std::byte> seeds(const Variant& variant) {
  return with_host_type(variant.type, [&](auto zero) {
    std::vector<decltype(zero)> values(distinct_seeds + static_cast<std::size_t>(variant.lanes()));
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = seed<decltype(zero)>(i);
    const auto bytes = std::as_bytes(std::span(values));
    return std::vector<std::byte>(bytes.begin(), bytes.end());
  });
}

FLOPSMITH_VECTORIZED Checksums replay(const Variant& variant, std::int64_t iterations) {
  return with_host_type(variant.type, [&](auto zero) {
    const auto chains = run_chains<decltype(zero)>(variant.form, iterations * variant.unroll);
    Checksums checksums{};
    for (std::size_t item = 0; item < checksums.size(); ++item) {
      for (std::size_t lane = 0; lane < static_cast<std::size_t>(variant.lanes()); ++lane) {
        checksums[item] += bits_of(chains[(item + lane) % distinct_seeds]);
      }
    }
    return checksums;
  });
}

}  // namespace flopsmith::peak
