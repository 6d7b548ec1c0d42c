#include "bench/runtime/gauge.hpp"

#include <map>

namespace flopsmith {
namespace {

Gauge find_gauge(const DeviceInfo& device) {
  if (device.type == DeviceType::cpu) return processor_gauge("/sys");
  if (device.compute_capability) return nvml_gauge(device);
  if (device.pci_address.empty()) return {};
  return sysfs_gauge("/sys/bus/pci/devices/" + device.pci_address);
}

}  // namespace

const Gauge& gauge_of(const DeviceInfo& device) {
  static std::map<std::tuple<DeviceType, std::string, std::string>, Gauge> gauges;
  const auto [entry, is_new] = gauges.try_emplace({device.type, device.uuid, device.pci_address});
  if (is_new) entry->second = find_gauge(device);
  return entry->second;
}

}  // namespace flopsmith
