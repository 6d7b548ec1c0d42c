#pragma once

#include "bench/measure/sustain.hpp"
#include "bench/suites/suite.hpp"

namespace flopsmith {

/// Heat and power are the card's own, so one runtime carries the longer loads: CUDA if it was selected.
const DeviceInfo& sustaining_device(const Card& card);

/// The planned row, as it is named when its kernel keeps running.
Row sustained_row(Row row);

/// A case that runs as `planned` does, for that one row and for that long.
Case sustained_case(const Case& planned, const Row& row, double seconds);

bool is_sustained(const Row& row);
bool is_sustained(const Case& planned);

/// Sustains the load for as long as the user asked, with notes on the progress line.
Row sustain(Session& session, const Settings& settings, const Stretch& stretch);

}  // namespace flopsmith
