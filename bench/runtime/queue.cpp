#include "bench/runtime/queue.hpp"

namespace flopsmith {

std::unique_ptr<Queue> Device::open_queue() { throw DeviceError("this runtime has no queues"); }

}  // namespace flopsmith
