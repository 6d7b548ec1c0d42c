#pragma once

#include <optional>
#include <string>

#include "results/row.hpp"

namespace flopsmith::sharing {

/// Why the figures of a row with a number do not follow from its samples and its work, if they do not.
std::optional<std::string> miscalculation(const Row& row, const DeviceInfo& device);

}  // namespace flopsmith::sharing
