#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "bench/worker/worker.hpp"

namespace flopsmith {

/// Further workers that only compile, into the kernel cache. Threads alone gain little: NVIDIA's OpenCL
/// compiles one program at a time in a process, and NVRTC about four.
class Compilers {
 public:
  /// Takes an idle worker, or starts one. Any thread may call it. Throws DeviceError if the compiler crashed
  /// or hung; other failures are left for the build that follows to meet.
  void compile(const protocol::Compile& request, double patience_seconds);

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<Worker>> idle_;
};

}  // namespace flopsmith
