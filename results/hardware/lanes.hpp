#pragma once

#include <map>
#include <string>

#include "results/device_info.hpp"

namespace flopsmith {

/// FMAs that one GPU compute unit, or one physical CPU core, starts in a clock, by scalar type. Entries in
/// the user's hardware.json go before the built-in ones. Throws InputError when that file is faulty.
std::map<std::string, double> lanes_by_type(const DeviceInfo& device, Unit unit);

}  // namespace flopsmith
