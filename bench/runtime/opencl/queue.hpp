#pragma once

#include <memory>

#include "bench/runtime/opencl/api.hpp"
#include "bench/runtime/queue.hpp"

namespace flopsmith::opencl {

/// A queue for the context's one device.
std::unique_ptr<Queue> create_queue(const cl::Context& context);

}  // namespace flopsmith::opencl
