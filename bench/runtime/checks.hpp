#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "bench/runtime/device.hpp"

namespace flopsmith {

// What every back end refuses before its driver sees it. Each throws DeviceError, naming the limit.

inline std::size_t volume(const Extent& extent) { return extent[0] * extent[1] * extent[2]; }

/// The device found again is still the one that was described.
void check_same_device(const DeviceInfo& described, std::string_view name_found);

void check_allocation(const DeviceInfo& device, std::size_t bytes);
void check_copy(std::size_t offset, std::size_t bytes, std::size_t buffer_bytes);

/// The launch is not empty, and its block is within the kernel's limit.
void check_block(const Launch& launch, std::size_t max_block_size);

/// One dimension of a block or a grid, which counts in `unit`.
void check_side(const Extent& extent, std::size_t axis, std::string_view unit, std::size_t most);

void check_local_memory(const Launch& launch, std::size_t bytes, std::uint64_t max_bytes);

Buffer& buffer_in(BufferSlot slot, std::span<Buffer* const> buffers);

}  // namespace flopsmith
