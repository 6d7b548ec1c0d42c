#pragma once

#include <gtest/gtest.h>

#include <future>
#include <list>

#include "bench/gemm/contest.hpp"
#include "bench/gemm/generated.hpp"
#include "tests/bench/altered_device.hpp"
#include "tests/kernels/gemm_draws.hpp"

namespace flopsmith::gemm {

/// Random kernels of a family on random problems. They compile side by side.
class MatrixTrials {
 public:
  MatrixTrials(std::string family, std::int64_t largest) : family_(std::move(family)), largest_(largest) {}

  /// The device poses as a small one, so that tiles are split and work-groups take several.
  void add(Device& real, Scalar type, std::optional<ComputeCapability> posing_as = std::nullopt) {
    Trial& trial = trials_.emplace_back(real);
    trial.problem = draws_.problem(largest_);
    trial.problem.type = type;
    // Only a long k makes splitting pay.
    if (draws_.between(0, 2) == 0) trial.problem.k = trial.problem.k * 8 + draws_.between(0, 1);
    trial.device.description.compute_units = static_cast<int>(draws_.between(1, 12));
    if (posing_as) trial.device.description.compute_capability = posing_as;
    trial.config = draws_.config(family_, type, target_of(trial.device.info()));
    trial.multiplier = std::async(
        std::launch::async, [&trial] { return build_generated(trial.device, trial.config, trial.problem); });
  }

  void expect_right() {
    for (Trial& trial : trials_) {
      const DeviceInfo& info = trial.device.info();
      SCOPED_TRACE(text_of(trial.problem) + ", " + describe(trial.config) + ", units " +
                   std::to_string(info.compute_units) + " on " + std::string(name_of(info.runtime)));
      EXPECT_EQ(verify(trial.device, trial.multiplier.get(), trial.problem), std::nullopt);
    }
  }

 private:
  struct Trial {
    explicit Trial(Device& real) : device(real) {}
    AlteredDevice device;
    Problem problem;
    Config config;
    std::future<Multiplier> multiplier;
  };

  std::string family_;
  std::int64_t largest_;
  Draws draws_{test_seed()};
  std::list<Trial> trials_;
};

}  // namespace flopsmith::gemm
