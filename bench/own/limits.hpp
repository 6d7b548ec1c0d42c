#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "bench/own/variant.hpp"

namespace flopsmith::own {

/// Which of the device's limits the variant is over, if any. `runtimes` share the device's memory.
std::optional<std::string> limit_exceeded(const Variant& variant, const DeviceInfo& device,
                                          std::size_t runtimes);

}  // namespace flopsmith::own
