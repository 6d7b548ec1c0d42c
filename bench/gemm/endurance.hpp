#pragma once

#include "bench/gemm/contest.hpp"

namespace flopsmith::gemm {

/// Keeps one contestant's random data on its device, so that little time passes between stretches of load.
class Endurance {
 public:
  Endurance(const Problem& problem, Contestant contestant);

  /// Times audited batches, and then inspects a whole product.
  Outcome stretch(const SamplingRule& rule);

  /// The test that catches any single wrong element. It replaces the data, so no stretch may follow.
  Fault check_exactly();

 private:
  Contestant contestant_;
  PrecisionCheck precision_;
  Matrices matrices_;
};

}  // namespace flopsmith::gemm
