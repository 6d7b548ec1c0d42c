#include "bench/runtime/nvml.hpp"

#include <array>

#include "bench/runtime/nvml_call.hpp"

namespace flopsmith {
namespace {

// From nvml.h, which is not needed to build.
constexpr int sm_clock = 1;
constexpr unsigned long long power_reasons = 0x4 | 0x80;  // The driver's cap, and the supply's brake.
constexpr unsigned long long heat_reasons = 0x20 | 0x40;  // By the driver, and by the hardware.

}  // namespace

const SharedLibrary* nvml::library() {
  static const auto opened = SharedLibrary::open("libnvidia-ml.so.1");
  static const bool started = opened && opened->function<int()>("nvmlInit_v2")() == 0;
  return started ? &*opened : nullptr;
}

void* nvml::card_of(const DeviceInfo& device) {
  // NVML numbers cards in its own way. A MIG instance has a UUID of its own, but its card's address.
  void* card = nullptr;
  const bool found = call("nvmlDeviceGetHandleByUUID", ("GPU-" + device.uuid).c_str(), &card) ||
                     call("nvmlDeviceGetHandleByPciBusId_v2", device.pci_address.c_str(), &card);
  return found ? card : nullptr;
}

std::string nvidia_driver_version() {
  std::array<char, 80> text{};
  return nvml::call("nvmlSystemGetDriverVersion", text.data(), unsigned{text.size()}) ? text.data() : "";
}

ClockGauge clock_gauge(const DeviceInfo& device) {
  return [card = nvml::card_of(device)]() -> std::optional<ClockReading> {
    unsigned mhz = 0;
    if (card == nullptr || !nvml::call("nvmlDeviceGetClockInfo", card, sm_clock, &mhz) || mhz == 0)
      return std::nullopt;
    // The older name, which every driver has.
    unsigned long long reasons = 0;
    nvml::call("nvmlDeviceGetCurrentClocksThrottleReasons", card, &reasons);
    return ClockReading{static_cast<double>(mhz), (reasons & power_reasons) != 0,
                        (reasons & heat_reasons) != 0};
  };
}

}  // namespace flopsmith
