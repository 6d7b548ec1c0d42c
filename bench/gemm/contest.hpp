#pragma once

#include <functional>
#include <span>
#include <vector>

#include "bench/gemm/matrices.hpp"
#include "bench/measure/sampler.hpp"

namespace flopsmith::gemm {

struct Contestant {
  Device* device = nullptr;
  Multiplier multiplier;
  std::function<void()> on_turn;  ///< Called before anything is done for it.
};

/// With a fault, the timing means nothing.
struct Outcome {
  Timing timing;
  Fault fault;
};

/// Verifies the contestants, and times them in turn on the same random data, in audited batches.
std::vector<Outcome> hold_contest(const Problem& problem, std::span<const Contestant> contestants,
                                  const SamplingRule& rule);

/// Both checks, with no timing.
Fault verify(Device& device, const Multiplier& multiplier, const Problem& problem);

}  // namespace flopsmith::gemm
