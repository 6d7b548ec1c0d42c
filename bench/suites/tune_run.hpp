#pragma once

#include "bench/suites/suite.hpp"

namespace flopsmith {

/// Searches for the fastest kernel for the attempt's one row, stores it, and finishes the row.
void run_tuning(Session& session, const Attempt& attempt, const GemmSettings& settings,
                double budget_seconds);

}  // namespace flopsmith
