#pragma once

#include <map>
#include <optional>
#include <string>

#include "bench/gemm/pace.hpp"
#include "bench/profiles/choice.hpp"
#include "bench/suites/gemm_planning.hpp"

namespace flopsmith {

/// Fits a card's GEMM cases to how fast its devices turn out to be, which planning cannot know.
class GemmFitting {
 public:
  explicit GemmFitting(double timeout_seconds) : timeout_seconds_(timeout_seconds) {}

  /// The task with its final shape, as the row's device can run it.
  GemmTask sized(Session& session, const Row& row, GemmTask task);

  /// Why the row's product is not launched, if it would take too long. The speed is measured only where the
  /// device's description leaves a doubt.
  std::optional<std::string> too_long(Session& session, const Row& row);

  /// The same for one kernel in particular, which may be far slower than the device's usual one.
  std::optional<std::string> too_long(Session& session, const Row& row, const gemm::Config& config) const;

 private:
  /// Of the first kernel that the driver takes.
  gemm::Pace usual_pace(Session& session, const Row& row);

  double timeout_seconds_;
  std::map<std::pair<int, std::string>, gemm::Pace> paces_;
};

}  // namespace flopsmith
