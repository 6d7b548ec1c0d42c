#pragma once

#include <functional>
#include <optional>
#include <string>

#include "results/device_info.hpp"

namespace flopsmith {

/// What a GPU is doing while we give it no work.
struct GpuUse {
  unsigned percent = 0;
  unsigned compute_processes = 0;
};

/// Says so if each reading for over a second finds the GPU busy. An idle one costs one reading.
std::optional<std::string> lasting_use(const std::function<GpuUse()>& read);

/// The same, by NVML or by the kernel's driver. Only a worker calls it.
std::optional<std::string> other_work_on(const DeviceInfo& gpu);

/// Whether an NVIDIA card is set to serve one process at a time, as on many clusters. Only a worker calls it.
bool is_exclusive(const DeviceInfo& gpu);

/// A MIG instance has its card's PCI address, but hardware of its own.
inline bool is_partition(const DeviceInfo& device) { return device.name.find(" MIG ") != std::string::npos; }

}  // namespace flopsmith
