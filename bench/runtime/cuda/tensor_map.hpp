#pragma once

#include <cuda.h>

#include "kernels/job.hpp"

namespace flopsmith::cuda {

/// `buffer` is the device address of the map's buffer. Throws DeviceError if the driver refuses the map.
CUtensorMap encode(const TensorMap& map, void* buffer);

}  // namespace flopsmith::cuda
