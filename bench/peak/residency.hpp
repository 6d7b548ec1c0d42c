#pragma once

#include <optional>
#include <vector>

#include "kernels/peak/peak.hpp"
#include "results/device_info.hpp"

// How to keep a given number of work-items on every compute unit.
namespace flopsmith::peak {

/// The most work-items of the variant that one compute unit holds at once. Known only for NVIDIA's cards.
std::optional<int> most_resident(const DeviceInfo& device, const Variant& variant);

/// From one warp to a full unit on a GPU. A CPU's unit runs one work-item at a time.
std::vector<int> thread_counts(const DeviceInfo& device);

/// Gives each unit the fewest equal blocks that hold `threads`. Nothing if they would be too many to be
/// resident.
std::optional<Geometry> spread(const DeviceInfo& device, int threads, std::int64_t max_block_size);

}  // namespace flopsmith::peak
