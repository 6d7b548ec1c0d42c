#include "bench/runtime/nvml.hpp"

#include <array>

#include "bench/runtime/nvml_call.hpp"

namespace flopsmith {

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

}  // namespace flopsmith
