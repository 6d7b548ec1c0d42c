#pragma once

#include "bench/worker/supervisor.hpp"
#include "results/run.hpp"

namespace flopsmith {

/// Supervises each card of the plan once no other run is measuring it. Adds to the run's cautions where other
/// work had a share of a card. Throws Stopped.
void supervise_in_turn(const Plan& plan, Run& run, RunObserver& observer);

}  // namespace flopsmith
