#include "bench/cluster/share.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <set>

#include "results/hardware/identity.hpp"

namespace flopsmith::cluster {
namespace {

using Devices = std::vector<DeviceInfo>;

std::vector<int> cards_of(const Devices& devices) {
  std::set<int> cards;
  for (const DeviceInfo& device : devices) cards.insert(device.card);
  return {cards.begin(), cards.end()};
}

/// Keeps the cards that have a device that is `wanted`, unless there is none. Returns whether there is.
template <class Wanted>
bool prefer(Devices& devices, Wanted wanted) {
  std::set<int> cards;
  for (const DeviceInfo& device : devices) {
    if (wanted(device)) cards.insert(device.card);
  }
  if (!cards.empty())
    std::erase_if(devices, [&](const DeviceInfo& device) { return !cards.contains(device.card); });
  return !cards.empty();
}

/// OpenCL may list cards that a launcher has hidden from the vendor's own runtime.
void keep_visible(Devices& devices, Vendor vendor, const std::string& list) {
  if (!prefer(devices, [&](const DeviceInfo& device) { return identify(device).vendor == vendor; })) return;
  if (prefer(devices, [](const DeviceInfo& device) { return device.runtime == Runtime::cuda; })) return;
  std::vector<std::string> entries;
  boost::split(entries, list, boost::is_any_of(", "));
  std::erase_if(entries, [](const std::string& entry) {
    return entry.empty() || entry == "-1" || entry == "NoDevFiles";
  });
  const std::vector<int> cards = cards_of(devices);
  if (cards.size() <= entries.size()) return;  // The driver has applied the list.
  std::erase_if(devices, [&](const DeviceInfo& device) {
    const std::string place = fmt::to_string(std::ranges::find(cards, device.card) - cards.begin());
    return std::ranges::none_of(entries, [&](const std::string& entry) {
      return entry == place || (entry.starts_with("GPU-") && device.uuid.starts_with(entry.substr(4)));
    });
  });
}

}  // namespace

std::vector<int> share_of(const Rank& rank, Devices devices, const Environment& environment) {
  prefer(devices, [](const DeviceInfo& device) { return device.type != DeviceType::cpu; });
  for (const auto& [variable, vendor] :
       {std::pair("CUDA_VISIBLE_DEVICES", Vendor::nvidia), std::pair("HIP_VISIBLE_DEVICES", Vendor::amd),
        std::pair("ROCR_VISIBLE_DEVICES", Vendor::amd)}) {
    if (const auto list = environment.find(variable); list != environment.end())
      keep_visible(devices, vendor, list->second);
  }

  const std::vector<int> cards = cards_of(devices);
  const int count = static_cast<int>(cards.size());
  const int ranks = std::clamp(rank.local_count.value_or(count), 1, std::max(1, count));
  // Slurm has then shown each task only its own.
  const auto per_task = environment.find("SLURM_GPUS_PER_TASK");
  const bool all_its_own = per_task != environment.end() &&
                           per_task->second.substr(per_task->second.rfind(':') + 1) == fmt::to_string(count);
  std::vector<int> indexes;
  for (const DeviceInfo& device : devices) {
    const auto place = std::ranges::find(cards, device.card) - cards.begin();
    if (all_its_own || place % ranks == rank.local % ranks) indexes.push_back(device.index);
  }
  return indexes;
}

}  // namespace flopsmith::cluster
