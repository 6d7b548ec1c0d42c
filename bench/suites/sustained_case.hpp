#pragma once

#include <functional>

#include "bench/measure/sustain.hpp"
#include "bench/suites/suite.hpp"

namespace flopsmith {

/// Heat and power are the card's own, so one runtime carries the longer loads: CUDA if it was selected.
const DeviceInfo& sustaining_device(const Card& card);

/// Sets a kernel up for the row, and passes its stretch to `hold`, whose result it returns.
using SustainedRun = std::function<Row(Session&, const Row&, const std::function<Row(const Stretch&)>& hold)>;

/// The case that keeps the planned row's kernel running for that long.
Case sustained_case(Row row, double seconds, SustainedRun run);

bool is_sustained(const Case& planned);

}  // namespace flopsmith
