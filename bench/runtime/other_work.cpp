#include "bench/runtime/other_work.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <fstream>
#include <thread>

#include "bench/runtime/nvml_call.hpp"

namespace flopsmith {
namespace {

GpuUse use_by_nvml(void* card) {
  std::array<unsigned, 2> cores_and_memory{};
  nvml::call("nvmlDeviceGetUtilizationRates", card, cores_and_memory.data());
  // With no room for the list, the call fails and leaves its length.
  unsigned processes = 0;
  nvml::call("nvmlDeviceGetComputeRunningProcesses", card, &processes, static_cast<void*>(nullptr));
  return {cores_and_memory[0], processes};
}

/// Only amdgpu has this file.
GpuUse use_by_sysfs(const std::string& pci_address) {
  GpuUse use;
  std::ifstream("/sys/bus/pci/devices/" + pci_address + "/gpu_busy_percent") >> use.percent;
  return use;
}

}  // namespace

std::optional<std::string> lasting_use(const std::function<GpuUse()>& read) {
  // NVML averages over up to a second, so a run that has just ended still shows.
  constexpr int readings = 12;
  GpuUse use = read();
  for (int taken = 1;; ++taken) {
    // At idle clocks, a desktop alone can fill a third of the time.
    if (use.percent < (use.compute_processes > 0 ? 10U : 50U)) return std::nullopt;
    if (taken == readings) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    const GpuUse next = read();
    use = {std::min(use.percent, next.percent), next.compute_processes};
  }
  const std::string who = use.compute_processes > 1 ? fmt::format("{} other processes", use.compute_processes)
                          : use.compute_processes == 1 ? "Another process"
                                                       : "Other work";
  return fmt::format("{} kept the card {}% busy just before it was measured", who, use.percent);
}

std::optional<std::string> other_work_on(const DeviceInfo& gpu) {
  if (is_partition(gpu)) return std::nullopt;  // The figures are the whole card's.
  void* card = gpu.compute_capability ? nvml::card_of(gpu) : nullptr;
  return lasting_use([&] { return card != nullptr ? use_by_nvml(card) : use_by_sysfs(gpu.pci_address); });
}

bool is_exclusive(const DeviceInfo& gpu) {
  void* card = gpu.compute_capability ? nvml::card_of(gpu) : nullptr;
  int mode = 0;
  return card != nullptr && nvml::call("nvmlDeviceGetComputeMode", card, &mode) && mode != 0;
}

}  // namespace flopsmith
