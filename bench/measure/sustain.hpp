#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bench/measure/sampler.hpp"

namespace flopsmith {

/// The course of a long load, in bounded space: stretches that end in the same slot of time become one
/// moment.
class Course {
 public:
  static constexpr int most_moments = 240;

  explicit Course(double planned_seconds) : slot_seconds_(planned_seconds / (most_moments - 1)) {}

  /// A stretch that ended that long after the start.
  void add(double seconds, Measurement stretch);

  /// The settled speed, which is the median of the last third, with the whole timeline.
  [[nodiscard]] Measurement settled() const;

 private:
  [[nodiscard]] int slot_of(double seconds) const;

  double slot_seconds_;
  std::vector<double> ends_;         ///< Of each slot so far. The last is still open.
  std::vector<Measurement> closed_;  ///< One for each slot but the last.
  std::vector<Measurement> open_;    ///< The stretches of the last.
};

/// Times a job by the rule, checks what it computed, and ends the row.
using Stretch = std::function<Row(const SamplingRule&)>;

/// Runs stretch after stretch for about that long. The first that is not `ok` ends the row. `note` gets a few
/// words after each.
Row sustain(double seconds, const Stretch& stretch, const std::function<void(const std::string&)>& note);

}  // namespace flopsmith
