#pragma once

#include "bench/suites/gemm_planning.hpp"

namespace flopsmith {

/// Searches for the fastest kernel for the attempt's one row, stores it, and finishes the row.
void run_tuning(Session& session, const Attempt& attempt, const GemmTask& task, const Settings& settings,
                double budget_seconds);

}  // namespace flopsmith
