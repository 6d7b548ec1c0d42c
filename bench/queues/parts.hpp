#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "bench/runtime/queue.hpp"

namespace flopsmith::queues {

/// A piece of work on a queue of its own, which may or may not run beside others.
class Part {
 public:
  virtual ~Part() = default;
  [[nodiscard]] virtual Queue& queue() = 0;
  /// Makes it about `factor` times as long, as far as it can be. Returns whether that changed it.
  virtual bool stretch(double factor) = 0;
  /// Before and after a `start` that is timed, outside the time. `check` throws WrongOutput.
  virtual void prepare() {}
  virtual void start() = 0;
  virtual void check() = 0;
};

/// Pinned copies, at first of `longest_copy`. They can only get shorter than that.
std::unique_ptr<Part> copy_to_device(Device& device);
std::unique_ptr<Part> copy_to_host(Device& device);

/// A launch of `spin_source`'s program, at first a very short one.
std::unique_ptr<Part> spinning(Device& device, std::shared_ptr<Program> program, std::size_t blocks);

}  // namespace flopsmith::queues
