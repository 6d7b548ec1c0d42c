#pragma once

#include <functional>

#include "bench/tuner/journal.hpp"
#include "bench/tuner/search.hpp"

namespace flopsmith::tuner {

/// Runs a built point, and gives its cost or `unusable`. It is told the best cost so far, so that it can give
/// up early on a slow point.
using Trial = std::function<double(double best_cost)>;

struct Exploration {
  /// Called on other threads.
  std::function<Trial(const Point&)> build;
  /// Points that are built at once. With 1, nothing is built while a trial runs.
  std::size_t builds_ahead = 1;
  /// The share of the budget that is spent. The exploration ends at 1.
  std::function<double()> progress;
};

/// Builds and tries what the search proposes, and records the results in both the search and the journal.
void explore(Search& search, Journal& journal, const Exploration& exploration);

}  // namespace flopsmith::tuner
