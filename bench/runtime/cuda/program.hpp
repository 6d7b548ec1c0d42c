#pragma once

#include <memory>
#include <string>

#include "bench/runtime/cuda/stream.hpp"
#include "bench/runtime/device.hpp"

namespace flopsmith::cuda {

/// Loads every kernel of the cubin onto the stream's device. Any thread may call it.
std::unique_ptr<Program> load_program(std::shared_ptr<Stream> stream, const std::string& cubin);

/// As `Program::bind` for a program of `load_program`, but onto any stream of its device.
Enqueue bind_onto(const Stream& stream, Program& program, const Launch& launch,
                  std::span<Buffer* const> buffers);

}  // namespace flopsmith::cuda
