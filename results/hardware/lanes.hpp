#pragma once

#include <map>
#include <string>

#include "results/device_info.hpp"

namespace flopsmith {

/// FMAs that one GPU compute unit, or one physical CPU core, starts in a clock, by scalar type. Entries in
/// the user's hardware.json go before the built-in ones. Throws InputError when that file is faulty.
std::map<std::string, double> lanes_by_type(const DeviceInfo& device, Unit unit);

/// The lanes of a unit, of which its schedulers feed two thirds from dependent instructions. 0 if it feeds
/// all.
int superscalar_lanes(const DeviceInfo& device);

}  // namespace flopsmith
