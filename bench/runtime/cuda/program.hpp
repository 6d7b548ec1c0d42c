#pragma once

#include <memory>
#include <string>

#include "bench/runtime/cuda/stream.hpp"
#include "bench/runtime/device.hpp"

namespace flopsmith::cuda {

/// Loads every kernel of the cubin onto the stream's device. Any thread may call it.
std::unique_ptr<Program> load_program(std::shared_ptr<Stream> stream, const std::string& cubin);

}  // namespace flopsmith::cuda
