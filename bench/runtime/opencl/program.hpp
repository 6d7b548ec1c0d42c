#pragma once

#include <memory>

#include "bench/runtime/device.hpp"
#include "bench/runtime/opencl/api.hpp"

namespace flopsmith::opencl {

/// A program for the queue's device, which `info` describes.
std::unique_ptr<Program> build_program(const cl::CommandQueue& queue, const DeviceInfo& info,
                                       const Source& source);

/// As `Program::bind` for a program of `build_program`, but onto any queue of its context.
Enqueue bind_onto(const cl::CommandQueue& queue, Program& program, const Launch& launch,
                  std::span<Buffer* const> buffers);

}  // namespace flopsmith::opencl
