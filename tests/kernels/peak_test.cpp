#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstring>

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
  for (const Scalar type : {Scalar::float32, Scalar::float64}) {
    for (const Form form : forms) {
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

TEST(PeakReplay, TheAffineFormStaysFiniteToTheLastStep) {
  // Each step grows x by at most its factor and one rounding.
  EXPECT_LT(static_cast<double>(max_steps) * std::log2(-double{affine_scale} * (1 + 0x1p-24)), 127 - 2);
}

TEST(PeakKernel, CountsTwoOperationsAStep) {
  EXPECT_EQ(flops({Scalar::float64, 4, 3, Form::affine, 5}, {7, 11, 13}), 2.0 * 4 * 3 * 5 * 7 * 11 * 13);
}

}  // namespace
}  // namespace flopsmith::peak
