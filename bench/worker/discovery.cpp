#include "bench/worker/discovery.hpp"

#include <algorithm>
#include <future>
#include <map>
#include <memory>

#include "bench/worker/worker.hpp"
#include "results/hardware/theoretical_peak.hpp"

namespace flopsmith {
namespace {

MissingRuntime broken(Runtime runtime, const protocol::Ended& end) {
  std::string remedy = "Update or reinstall its driver.";
  if (runtime == Runtime::opencl) {
    remedy += " To leave one driver out, set OCL_ICD_VENDORS to a folder with the other drivers' .icd files.";
  }
  if (end.how == protocol::Ending::hung) remedy += " If it is only slow to start, raise --timeout.";
  return {runtime, "listing its devices failed: " + end.reason, remedy};
}

Inventory inventory_from(std::unique_ptr<Worker> worker, Runtime runtime, double timeout_seconds) {
  worker->ask(protocol::Discover{runtime});
  const protocol::Event event = worker->next(timeout_seconds);
  if (const auto* end = std::get_if<protocol::Ended>(&event)) return {.missing = {broken(runtime, *end)}};
  return std::get<protocol::Discovered>(event).inventory;
}

int rank(const DeviceInfo& device) {
  if (device.runtime == Runtime::host) return 3;
  return device.type == DeviceType::gpu ? 0 : device.type == DeviceType::accelerator ? 1 : 2;
}

/// Puts devices with the same mark on one card. An empty mark matches nothing.
void join_cards(std::vector<DeviceInfo>& devices, std::string (*mark)(const DeviceInfo&)) {
  // A platform lists a piece of hardware once, so two of its devices differ even at one PCI address, as
  // the partitions of a GPU do.
  const auto share_platform = [&](int card, int other_card) {
    return std::ranges::any_of(devices, [&](const DeviceInfo& a) {
      return a.card == card && std::ranges::any_of(devices, [&](const DeviceInfo& b) {
               return b.card == other_card && a.runtime == b.runtime && a.platform == b.platform;
             });
    });
  };
  for (const DeviceInfo& first : devices) {
    for (const DeviceInfo& second : devices) {
      if (mark(first).empty() || mark(first) != mark(second)) continue;
      if (share_platform(first.card, second.card)) continue;
      for (const int joining = second.card; DeviceInfo & device : devices) {
        if (device.card == joining) device.card = first.card;
      }
    }
  }
}

/// Only CUDA tells an NVIDIA card's last cache and memory speed.
void share_memory_facts(std::vector<DeviceInfo>& devices) {
  for (const DeviceInfo& known : devices) {
    if (known.runtime != Runtime::cuda) continue;
    for (DeviceInfo& twin : devices) {
      if (twin.card != known.card) continue;
      twin.cache_bytes = known.cache_bytes;
      twin.peak_gbps = known.peak_gbps;
    }
  }
}

}  // namespace

void number_devices(std::vector<DeviceInfo>& devices) {
  std::stable_sort(devices.begin(), devices.end(),
                   [](const DeviceInfo& a, const DeviceInfo& b) { return rank(a) < rank(b); });
  for (int index = 0; DeviceInfo & device : devices) {
    device.index = device.card = index++;
    device.peak_gflops = theoretical_peaks(device, Unit::fma);
    device.matrix_peak_gflops = theoretical_peaks(device, Unit::matrix);
  }
  join_cards(devices, [](const DeviceInfo& device) {
    const bool blank = device.uuid.find_first_not_of("0-") == std::string::npos;
    return blank ? std::string() : device.uuid;
  });
  join_cards(devices, [](const DeviceInfo& device) { return device.pci_address; });
  join_cards(devices, [](const DeviceInfo& device) {
    return std::string(device.type == DeviceType::cpu || device.runtime == Runtime::host ? "processor" : "");
  });
  share_memory_facts(devices);

  std::map<int, int> gapless;
  for (DeviceInfo& device : devices) {
    device.card = gapless.emplace(device.card, static_cast<int>(gapless.size())).first->second;
  }
}

Inventory discover_devices(double timeout_seconds, const CommandWords& worker) {
  std::vector<std::future<Inventory>> answers;
  for (std::size_t runtime = 0; runtime < labels_of(Runtime{}).size(); ++runtime) {
    answers.push_back(std::async(std::launch::async, inventory_from, std::make_unique<Worker>(worker),
                                 static_cast<Runtime>(runtime), timeout_seconds));
  }
  Inventory all;
  for (auto& answer : answers) {
    const Inventory part = answer.get();
    all.devices.insert(all.devices.end(), part.devices.begin(), part.devices.end());
    all.missing.insert(all.missing.end(), part.missing.begin(), part.missing.end());
  }
  number_devices(all.devices);
  return all;
}

}  // namespace flopsmith
