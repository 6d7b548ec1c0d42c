#pragma once

#include "bench/runtime/runtimes.hpp"

namespace flopsmith {

// Each runtime's `discover` and `open_device`.

Inventory discover_opencl();
std::unique_ptr<Device> open_opencl(const DeviceInfo& device);

Inventory discover_cuda();
std::unique_ptr<Device> open_cuda(const DeviceInfo& device);

Inventory discover_host();
std::unique_ptr<Device> open_host(const DeviceInfo& device);

}  // namespace flopsmith
