#pragma once

#include <vector>

#include "kernels/memory/mix.hpp"
#include "results/device_info.hpp"

// The sizes and access patterns that suit a device, from its description.
namespace flopsmith::memory {

/// The tiles of the streaming kernels divide it.
inline constexpr std::int64_t smallest_set = 4096;

/// What even a slow device of this description moves in a quarter of a second.
std::int64_t affordable_bytes(const DeviceInfo& device);

/// A power of two, as far beyond the cache as the device's memory and speed allow.
std::int64_t largest_set(const DeviceInfo& device, bool quick);

/// Whether a launch reads the set once. It goes round and round a smaller one.
bool is_read_once(std::int64_t bytes, std::int64_t largest, const DeviceInfo& device);

/// For one pass through memory.
Access access_for(const DeviceInfo& device);
/// For many passes through a cache, where the loop's own instructions would count.
Access rereading_access(const DeviceInfo& device);
Mix mix_for(const DeviceInfo& device, Scalar type);

/// A grid that fills the device `waves` times.
Walk filling_walk(const DeviceInfo& device, std::int64_t waves = 1);

/// For the roofline. Memory is fastest with many short-lived blocks, and arithmetic with few.
Walk mix_walk(const DeviceInfo& device, double intensity);

/// Those worth racing for one pass over `bytes`.
std::vector<Walk> single_pass_walks(const DeviceInfo& device, std::int64_t bytes);

}  // namespace flopsmith::memory
