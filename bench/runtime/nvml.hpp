#pragma once

#include <string>

#include "results/device_info.hpp"

// NVIDIA's management library. It comes with the driver, and serves both runtimes.
namespace flopsmith {

/// Such as "580.65.06". Empty without the library.
std::string nvidia_driver_version();

}  // namespace flopsmith
