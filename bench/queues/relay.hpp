#pragma once

#include <cstddef>
#include <memory>

#include "bench/runtime/queue.hpp"

namespace flopsmith::queues {

enum class Paging { pageable, pinned };

/// A power of two: long enough to hide a copy's fixed cost, and small enough for the device.
std::size_t longest_copy(const DeviceInfo& device);

/// `count` copies of `bytes` each, to consecutive places.
struct Copies {
  std::size_t bytes = 0;
  std::size_t count = 1;
};

/// Carries random data from the host to the device, and back to another place on the host. Each `send` takes
/// other data than the one before, so a copy that was left out, either way, shows in what came back.
class Relay {
 public:
  Relay(Device& device, Paging paging, std::size_t capacity);

  [[nodiscard]] Queue& queue() { return *queue_; }

  /// Neither waits for pinned copies. The queue must be finished between the two.
  void send(const Copies& copies);
  void fetch(const Copies& copies);

  /// Throws WrongOutput unless the last data that was sent has come back.
  void check(const Copies& copies) const;

 private:
  Paging paging_;
  std::unique_ptr<Buffer> buffer_;
  std::shared_ptr<std::byte> source_;
  std::shared_ptr<std::byte> returned_;
  std::unique_ptr<Queue> queue_;  ///< Last, so that it ends its copies before their memory goes.
  std::size_t shift_ = 0;         ///< Where in the source the last `send` started.
};

}  // namespace flopsmith::queues
