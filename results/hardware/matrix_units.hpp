#pragma once

#include <optional>
#include <string>

#include "results/device_info.hpp"

namespace flopsmith {

/// Why this version cannot run the type on the device's matrix units, if it cannot. Those may take double,
/// tf32, half, bfloat16, fp8 and int8.
std::optional<std::string> matrix_type_unavailable(const std::string& type, const DeviceInfo& device);

}  // namespace flopsmith
