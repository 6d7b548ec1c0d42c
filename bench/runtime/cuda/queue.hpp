#pragma once

#include <memory>

#include "bench/runtime/queue.hpp"

namespace flopsmith::cuda {

std::unique_ptr<Queue> create_queue(int device);

}  // namespace flopsmith::cuda
