#pragma once

#include <map>
#include <optional>
#include <string>

#include "results/device_info.hpp"

namespace flopsmith {

/// GFLOP/s on the unit, by scalar type: units x lanes x 2 x clock. A type is absent when any factor is
/// unknown, or the device lacks it. Throws InputError when the user's hardware.json is faulty.
std::map<std::string, double> theoretical_peaks(const DeviceInfo& device, Unit unit = Unit::fma);

/// The peak that the device's description holds, in GFLOP/s. With `clock_mhz`, it is scaled to that clock.
std::optional<double> peak_of(const DeviceInfo& device, Unit unit, const std::string& type,
                              std::optional<double> clock_mhz = std::nullopt);

}  // namespace flopsmith
