#pragma once

#include <string>
#include <vector>

#include "bench/cli/command.hpp"
#include "results/run.hpp"

namespace flopsmith::cli {

/// The settings to go on with: the run's own, but for `--timeout`. The command that began the run may be
/// typed again. Throws InputError if `suites`, unless empty, or another option asks for a different run.
Settings resumed_settings(const Run& run, const std::vector<std::string>& suites, const Arguments& arguments);

/// Throws InputError unless this version made the run, and the cards that it measures are `present` as they
/// were. Otherwise one file would mix two machines' numbers under one description. Renews their locators.
void find_devices_again(Run& run, const Inventory& present);

}  // namespace flopsmith::cli
