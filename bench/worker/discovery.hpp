#pragma once

#include <vector>

#include "bench/worker/child.hpp"
#include "results/run.hpp"

namespace flopsmith {

/// Every device of this machine, numbered, and each runtime that gave none. It asks one worker for each
/// runtime and for each OpenCL driver, so the caller loads no driver.
Inventory discover_devices(double timeout_seconds = Settings{}.timeout_seconds,
                           const CommandWords& worker = own_worker_command());

/// Sorts the devices, GPUs first and host devices last, and fills `index`, `card` and the peaks.
void number_devices(std::vector<DeviceInfo>& devices);

}  // namespace flopsmith
