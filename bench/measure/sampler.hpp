#pragma once

#include <functional>
#include <span>
#include <vector>

#include "bench/measure/timing.hpp"

namespace flopsmith {

/// When to stop sampling.
struct SamplingRule {
  double sample_seconds = 0.01;  ///< Short jobs are batched up to this.
  int min_samples = 5;
  double small_spread = 0.003;
  double budget_seconds = 0.2;  ///< For each subject. `min_samples` outranks it.
  /// Samples may end before the device's power can be read. The fastest subject then runs on, alone, until it
  /// can: about 0.2 s. For the few rows that people quote.
  bool awaits_power = false;

  [[nodiscard]] bool satisfied(std::span<const Timing> timings, double elapsed_seconds) const;
};

struct Subject {
  Device* device = nullptr;
  Enqueue run;
  std::function<void()> on_turn;  ///< Called before each sample, outside the timing.
  /// Optional: runs and times a sample's batch, where plain repeats of `run` would leave no evidence.
  std::function<Reading(std::int64_t runs)> take_batch;
};

/// Warms up and times the subjects in turn, one sample each a round, so that all meet the same conditions.
/// They are on one card, whose gauge gives each timing its load.
std::vector<Timing> sample(std::span<const Subject> subjects, const SamplingRule& rule);

struct Gauge;
std::vector<Timing> sample(std::span<const Subject> subjects, const SamplingRule& rule, const Gauge& gauge);

}  // namespace flopsmith
