#pragma once

#include "bench/suites/suite.hpp"
#include "results/run.hpp"

namespace flopsmith {

std::vector<Case> plan_kernel(const Card& card, const Settings& settings);

/// Read again from the user's file, unless that has changed or gone.
std::optional<Source> kernel_source(const Row& row, const DeviceInfo& device, const Settings& settings);

/// Whether a row of the run came from other sources or data than its files now hold. Throws InputError.
bool kernel_files_changed(const Run& run);

}  // namespace flopsmith
