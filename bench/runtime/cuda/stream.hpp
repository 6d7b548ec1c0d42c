#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <mutex>
#include <string>
#include <type_traits>

namespace flopsmith::cuda {

/// Such as "cudaMalloc: out of memory (2)".
std::string message_of(cudaError_t status, const char* call);

/// Throws DeviceError, or DeviceLost for an error that outlasts the call.
void check(cudaError_t status, const char* call);

int device_attribute(int device, cudaDeviceAttr attribute);
cudaDeviceProp device_properties(int device);

/// A handle that its destroying call releases. That call's status is dropped: nothing can be done about it.
template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, cudaError_t (*)(Handle)>;

/// A device's first stream is shared with its buffers and programs.
class Stream {
 public:
  explicit Stream(int device);

  /// The current device belongs to the thread, and any other Stream may have changed it.
  void make_current() const { check(cudaSetDevice(device_), "cudaSetDevice"); }
  void finish() const { check(cudaStreamSynchronize(get()), "cudaStreamSynchronize"); }
  [[nodiscard]] int device() const { return device_; }
  [[nodiscard]] cudaStream_t get() const { return stream_.get(); }

  /// Loading or unloading code can stall the device and other threads' launches, so it takes turns with
  /// timing.
  [[nodiscard]] std::unique_lock<std::mutex> take_turn() { return std::unique_lock(turn_); }

 private:
  int device_;
  Owned<cudaStream_t> stream_{nullptr, cudaStreamDestroy};
  std::mutex turn_;
};

}  // namespace flopsmith::cuda
