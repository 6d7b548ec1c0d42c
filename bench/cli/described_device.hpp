#pragma once

#include <vector>

#include "bench/cli/command.hpp"
#include "results/device_info.hpp"

// A device that is not here, as options describe it.
namespace flopsmith::cli {

/// What it can do.
std::vector<Option> limit_options();

/// What it is called, and what it can do.
std::vector<Option> description_options();

/// What no option limits is unlimited. Throws InputError.
DeviceInfo described_device(const Arguments& arguments, Runtime runtime);

}  // namespace flopsmith::cli
