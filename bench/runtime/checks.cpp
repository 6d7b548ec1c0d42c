#include "bench/runtime/checks.hpp"

#include <fmt/format.h>

namespace flopsmith {

void check_same_device(const DeviceInfo& described, std::string_view name_found) {
  if (name_found == described.name) return;
  throw DeviceError(fmt::format("{} is no longer {} device {}", described.name, name_of(described.runtime),
                                described.locator));
}

void check_allocation(const DeviceInfo& device, std::size_t bytes) {
  if (device.max_buffer_bytes == 0 || bytes <= device.max_buffer_bytes) return;
  throw DeviceError(
      fmt::format("a buffer of {} bytes is over the device's limit of {}", bytes, device.max_buffer_bytes));
}

void check_copy(std::size_t offset, std::size_t bytes, std::size_t buffer_bytes) {
  if (offset <= buffer_bytes && bytes <= buffer_bytes - offset) return;
  throw DeviceError(
      fmt::format("a copy of {} bytes at offset {} overruns a buffer of {}", bytes, offset, buffer_bytes));
}

void check_block(const Launch& launch, std::size_t max_block_size) {
  const std::size_t size = volume(launch.block_size);
  if (size == 0 || volume(launch.blocks) == 0) {
    throw DeviceError(fmt::format("the launch of kernel {} has no work-items", launch.entry));
  }
  if (size <= max_block_size) return;
  throw DeviceError(fmt::format("a block of {} work-items is over kernel {}'s limit of {}", size,
                                launch.entry, max_block_size));
}

void check_side(const Extent& extent, std::size_t axis, std::string_view unit, std::size_t most) {
  if (extent.at(axis) <= most) return;
  throw DeviceError(fmt::format("{} {} in dimension {} are over the device's limit of {}", extent.at(axis),
                                unit, axis, most));
}

void check_local_memory(const Launch& launch, std::size_t bytes, std::uint64_t max_bytes) {
  if (bytes <= max_bytes) return;
  throw DeviceError(fmt::format("kernel {} needs {} bytes of local memory, over the device's limit of {}",
                                launch.entry, bytes, max_bytes));
}

Buffer& buffer_in(BufferSlot slot, std::span<Buffer* const> buffers) {
  if (slot.index < buffers.size()) return *buffers[slot.index];
  throw DeviceError(fmt::format("the launch uses buffer {}, but {} are bound", slot.index, buffers.size()));
}

}  // namespace flopsmith
