#pragma once

#include <optional>

#include "bench/peak/chain_runner.hpp"

// The rows of FMA chains, which the peak and ilp suites share.
namespace flopsmith::peak {

/// The row with what ran, and with its rate or as `wrong`.
Row finished(Row row, const Measured& measured, const DeviceInfo& device);

/// The kernel of a row that `finished` has ended.
std::optional<Source> source_of(const Row& row, const DeviceInfo& device, const Settings& settings);

}  // namespace flopsmith::peak
