#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>

#include "kernels/job.hpp"
#include "results/device_info.hpp"

namespace flopsmith {

/// A driver call failed. The message names the call and the driver's reason.
class DeviceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The driver is unusable for the rest of this process, as after an illegal access on CUDA.
class DeviceLost : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

/// Device memory. Copies wait for the work enqueued before them, and are complete on return.
class Buffer {
 public:
  virtual ~Buffer() = default;
  virtual void write(std::size_t offset, std::span<const std::byte> bytes) = 0;
  virtual void read(std::size_t offset, std::span<std::byte> bytes) = 0;
  /// For peers: the `cl_mem`, the CUDA device pointer, or the host address.
  [[nodiscard]] virtual void* native() = 0;
};

/// Puts work on the device's queue, and returns without waiting for it.
using Enqueue = std::function<void()>;

class Program {
 public:
  virtual ~Program() = default;
  [[nodiscard]] virtual std::size_t max_block_size(const Launch& launch) = 0;
  /// Fixes the arguments once, so that each call of the result costs only the launch. The result needs this
  /// program and the buffers to stay alive. Throws DeviceError, naming the limit, if the block cannot run.
  [[nodiscard]] virtual Enqueue bind(const Launch& launch, std::span<Buffer* const> buffers) = 0;
};

class Queue;

/// One device through one runtime, with one in-order queue. Only `build` may be called from several threads.
class Device {
 public:
  virtual ~Device() = default;
  [[nodiscard]] virtual const DeviceInfo& info() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Buffer> allocate(std::size_t bytes) = 0;
  /// Takes OpenCL C on every runtime. A failure's message holds the compiler's log.
  [[nodiscard]] virtual std::unique_ptr<Program> build(const Source& source) = 0;
  /// Runs `work` to its end. Returns the seconds that it took by the device's timer, if that gave any.
  /// `work` only enqueues: it may not build, or destroy a program.
  virtual std::optional<double> time(const Enqueue& work) = 0;
  /// A further queue; see queue.hpp. Throws DeviceError on the host.
  [[nodiscard]] virtual std::unique_ptr<Queue> open_queue();
  /// For peers: the `cl_command_queue`, the `cudaStream_t`, or null on the host.
  [[nodiscard]] virtual void* native_queue() = 0;
  /// For peers whose library works on the calling thread's current device, as CUDA's do.
  virtual void make_current() {}
};

}  // namespace flopsmith
