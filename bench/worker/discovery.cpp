#include "bench/worker/discovery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <map>
#include <memory>
#include <tuple>

#include "bench/worker/worker.hpp"
#include "results/hardware/theoretical_peak.hpp"

namespace flopsmith {
namespace {

MissingRuntime broken(const protocol::Discover& request, const protocol::Ended& end) {
  const opencl::Driver& driver = request.driver;
  std::string remedy = "Update or reinstall its driver.";
  if (driver.listed_in.ends_with(".icd"))
    remedy += fmt::format(" To leave it out, remove {}.", driver.listed_in);
  if (end.how == protocol::Ending::hung) remedy += " If it is only slow to start, raise --timeout.";
  const std::string whose = driver.library.empty() ? "its devices" : "the devices of " + driver.title();
  return {request.runtime, fmt::format("listing {} failed: {}", whose, end.reason), remedy};
}

Inventory inventory_from(std::unique_ptr<Worker> worker, const protocol::Discover& request,
                         double timeout_seconds) {
  worker->ask(request);
  const protocol::Event event = worker->next(timeout_seconds);
  if (const auto* end = std::get_if<protocol::Ended>(&event)) return {.missing = {broken(request, *end)}};
  return std::get<protocol::Discovered>(event).inventory;
}

std::vector<protocol::Discover> questions() {
  std::vector<protocol::Discover> requests;
  for (const opencl::Driver& driver : opencl::listed_drivers()) requests.push_back({Runtime::opencl, driver});
  for (std::size_t number = 0; number < labels_of(Runtime{}).size(); ++number) {
    if (const auto runtime = static_cast<Runtime>(number); runtime != Runtime::opencl)
      requests.push_back({runtime});
  }
  return requests;
}

/// One driver may be listed under two names, such as a path and a link to it.
void add_what_is_new(Inventory part, Inventory& all) {
  const auto identity = [](const DeviceInfo& device) {
    return std::tie(device.runtime, device.platform, device.driver, device.name, device.uuid,
                    device.pci_address);
  };
  std::erase_if(part.devices, [&](const DeviceInfo& device) {
    return std::ranges::count(all.devices, identity(device), identity) > 0;
  });
  all.devices.insert(all.devices.end(), part.devices.begin(), part.devices.end());
  for (const MissingRuntime& missing : part.missing) {
    if (std::ranges::count(all.missing, missing) == 0) all.missing.push_back(missing);
  }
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
               return b.card == other_card && a.runtime == b.runtime && a.platform == b.platform &&
                      a.driver == b.driver;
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
  for (const protocol::Discover& request : questions()) {
    answers.push_back(std::async(std::launch::async, inventory_from, std::make_unique<Worker>(worker),
                                 request, timeout_seconds));
  }
  Inventory all;
  for (auto& answer : answers) add_what_is_new(answer.get(), all);
  if (std::ranges::count(all.devices, Runtime::opencl, &DeviceInfo::runtime) == 0 &&
      std::ranges::count(all.missing, Runtime::opencl, &MissingRuntime::runtime) == 0) {
    all.missing.insert(all.missing.begin(),
                       {Runtime::opencl, "no OpenCL driver has a device", opencl::how_to_get_a_driver});
  }
  number_devices(all.devices);
  return all;
}

}  // namespace flopsmith
