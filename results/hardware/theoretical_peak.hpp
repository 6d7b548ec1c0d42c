#pragma once

#include <map>
#include <string>

#include "results/device_info.hpp"

namespace flopsmith {

/// GFLOP/s on the FMA units, by scalar type: units x lanes x 2 x clock. A type is absent when any factor is
/// unknown, or the device lacks it. Throws InputError when the user's hardware.json is faulty.
std::map<std::string, double> theoretical_peaks(const DeviceInfo& device);

}  // namespace flopsmith
