#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>

#include "bench/peak/loop_runner.hpp"
#include "kernels/peak/peak.hpp"
#include "results/settings.hpp"

namespace flopsmith::peak {

struct Candidate {
  Variant variant;
  Geometry geometry;
  double iteration_seconds = std::numeric_limits<double>::infinity();

  /// Unverified: for choosing only.
  [[nodiscard]] double flops_per_second() const;
};

/// A candidate's timing, or what was wrong with its output.
struct Measured {
  Candidate candidate;
  Timing timing;
  std::optional<std::string> fault;
};

/// Builds variants of one type as one program, and runs them.
class ChainRunner {
 public:
  /// `forced` overrides what would otherwise be found. `alive` is called between launches.
  ChainRunner(Device& device, std::span<const Variant> variants, PeakSettings forced,
              std::function<void()> alive);

  [[nodiscard]] std::int64_t max_block_size(const Variant& variant);

  /// Fits the geometry to the built kernel, and estimates its speed from short launches.
  Candidate try_out(const Variant& variant, Geometry geometry);

  /// Times the candidate with launches as long as the rule's samples, and checks the output of them all.
  Measured measure(Candidate candidate, const SamplingRule& rule);

 private:
  [[nodiscard]] Loop loop_of(const Candidate& candidate) const;

  PeakSettings forced_;
  bool counts_clock_;
  LoopRunner runner_;
};

}  // namespace flopsmith::peak
