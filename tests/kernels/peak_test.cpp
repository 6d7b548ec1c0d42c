#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstring>

#include "kernels/narrow.hpp"
#include "kernels/peak/replay.hpp"

namespace flopsmith::peak {
namespace {

TEST(PeakReplay, MatchesAPlainLoop) {
  const Variant variant{Scalar::float32, 2, 3, Form::square, 5};
  std::array<float, distinct_seeds + 6> values{};
  ASSERT_EQ(seeds(variant).size(), sizeof values);
  std::memcpy(values.data(), seeds(variant).data(), sizeof values);
  for (float& x : values) {
    for (int step = 0; step < 5 * 100; ++step) x = std::fma(x, x, -1.9F);
  }
  const Checksums checksums = replay(variant, 100);
  for (std::size_t item = 0; item < checksums.size(); ++item) {
    std::uint32_t sum = 0;
    for (std::size_t lane = 0; lane < 6; ++lane) sum += std::bit_cast<std::uint32_t>(values.at(item + lane));
    EXPECT_EQ(checksums.at(item), sum);
  }
}

TEST(PeakReplay, EveryFormShowsAFewSkippedStepsEvenLateInALongRun) {
  for (const Scalar type : {Scalar::half, Scalar::float32, Scalar::float64}) {
    for (const Form form : forms_for(type)) {
      const Variant variant{type, 4, 2, form, 1};
      constexpr std::int64_t steps = 3'000'000;
      const Checksums whole = replay(variant, steps);
      for (const std::int64_t skipped : {1, 2, 1024}) {
        EXPECT_NE(replay(variant, steps - skipped), whole)
            << name_of(type) << ' ' << name_of(form) << ' ' << skipped;
      }
    }
  }
}

/// The nearest finite half, found by search and not by arithmetic on its bits.
double nearest_half(double x) {
  if (x == 0) return x;
  const auto value = [](int bits) { return double{from_half(static_cast<std::uint16_t>(bits))}; };
  int above = 0;
  for (int step = 0x4000; step > 0; step /= 2) {
    if (value(above + step - 1) < std::abs(x)) above += step;
  }
  const double over = value(above) - std::abs(x);
  const double under = std::abs(x) - value(above - 1);
  const bool up = over < under || (over == under && above % 2 == 0);
  return std::copysign(value(up ? above : above - 1), x);
}

TEST(PeakReplay, HalfMatchesAPlainLoopAndStaysNormal) {
  for (const Form form : forms_for(Scalar::half)) {
    const Variant variant{Scalar::half, 1, 1, form, 1};
    std::array<std::uint16_t, distinct_seeds> values{};
    std::memcpy(values.data(), seeds(variant).data(), sizeof values);
    for (int step = 1; step <= 300; ++step) {
      const Checksums checksums = replay(variant, step);
      for (std::size_t i = 0; i < values.size(); ++i) {
        const double square = double{from_half(values.at(i))} * from_half(values.at(i));
        const double x =
            nearest_half((form == Form::square ? square : nearest_half(square)) + half_square_offset);
        // Devices may flush subnormal halves.
        ASSERT_TRUE(x == 0 || (std::abs(x) >= 0x1p-14 && std::abs(x) < 2)) << x;
        values.at(i) = to_half(static_cast<float>(x));
        ASSERT_EQ(checksums.at(i), values.at(i)) << name_of(form) << " at step " << step;
      }
    }
  }
}

TEST(PeakReplay, HalfShowsAnyShortRunOfSkippedSteps) {
  for (const Form form : forms_for(Scalar::half)) {
    const Variant variant{Scalar::half, 1, 1, form, 1};
    const Checksums whole = replay(variant, max_steps);
    for (std::int64_t skipped = 1; skipped < std::int64_t{47} * 61; ++skipped) {
      const Checksums fewer = replay(variant, max_steps - skipped);
      ASSERT_NE(fewer, whole) << name_of(form) << ' ' << skipped;
      // Below the shortest cycle, it shows whichever work-item did it.
      for (std::size_t item = 0; skipped < 23 && item < whole.size(); ++item)
        ASSERT_NE(fewer.at(item), whole.at(item));
    }
  }
}

TEST(PeakReplay, TheAffineFormStaysFiniteToTheLastStep) {
  // Each step grows x by at most its factor and one rounding.
  EXPECT_LT(static_cast<double>(max_steps) * std::log2(-double{affine_scale} * (1 + 0x1p-24)), 127 - 2);
}

TEST(PeakKernel, CountsTwoOperationsAStep) {
  EXPECT_EQ(flops({Scalar::float64, 4, 3, Form::affine, 5}, {7, 11, 13}), 2.0 * 4 * 3 * 5 * 7 * 11 * 13);
}

}  // namespace
}  // namespace flopsmith::peak
