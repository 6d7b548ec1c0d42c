#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "bench/runtime/device.hpp"

namespace flopsmith {

/// Host memory that the device can copy to and from directly. The last owner gives it back to the driver.
using PinnedMemory = std::shared_ptr<std::byte>;

/// A further in-order queue of a device, with no timer. Its work is in no order with any other queue's. Only
/// `finish` and the destructor wait for it, and what it uses must stay alive until then.
class Queue {
 public:
  virtual ~Queue() = default;
  /// Any queue of the device may use the result.
  [[nodiscard]] virtual PinnedMemory pin(std::size_t bytes) = 0;
  /// As `Program::bind`, but onto this queue.
  [[nodiscard]] virtual Enqueue bind(Program& program, const Launch& launch,
                                     std::span<Buffer* const> buffers) = 0;
  /// A driver may return from these only when it has copied memory that is not pinned.
  virtual void write(Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes) = 0;
  virtual void read(Buffer& buffer, std::size_t offset, std::span<std::byte> bytes) = 0;
  /// Starts whatever the driver still holds back.
  virtual void flush() = 0;
  virtual void finish() = 0;
};

}  // namespace flopsmith
