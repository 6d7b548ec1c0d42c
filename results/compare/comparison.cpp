#include "results/compare/comparison.hpp"

#include <fmt/format.h>

#include <cmath>
#include <deque>
#include <utility>

#include "results/compare/differences.hpp"
#include "results/report/phrases.hpp"
#include "results/sharing/layout.hpp"

namespace flopsmith::compare {
namespace {

/// What two devices must share to be paired, from the surest sign to the weakest. An empty one never pairs.
constexpr std::size_t likeness_levels = 8;
std::array<std::string, likeness_levels> likenesses(const DeviceInfo& device) {
  const std::string runtime(name_of(device.runtime));
  const std::string driver = runtime + ' ' + device.platform;
  const std::string model = ' ' + sharing::model_key(device);
  const auto ours = [&](const std::string& key) { return device.runtime == Runtime::host ? "" : key; };
  return {device.uuid.empty() ? "" : driver + model + device.uuid,
          device.pci_address.empty() ? "" : driver + model + device.pci_address,
          driver + model,
          runtime + model,
          ours(model),
          runtime + std::string(name_of(device.type)),
          ours(std::string(name_of(device.type))),
          ours("any")};
}

/// For each device of `before`, the place of its counterpart in `after`.
std::map<std::size_t, std::size_t> counterparts(const std::vector<Measured>& before,
                                                const std::vector<Measured>& after) {
  std::map<std::size_t, std::size_t> pairs;
  std::vector<bool> taken(after.size());
  for (std::size_t level = 0; level < likeness_levels; ++level) {
    // A GPU is set against a processor only when the runs have nothing better in common.
    if (level + 1 == likeness_levels && !pairs.empty()) break;
    std::map<std::string, std::deque<std::size_t>> waiting;
    for (std::size_t i = 0; i < after.size(); ++i) {
      if (!taken[i]) waiting[likenesses(*after[i].device).at(level)].push_back(i);
    }
    waiting.erase("");
    for (std::size_t i = 0; i < before.size(); ++i) {
      if (pairs.contains(i)) continue;
      std::deque<std::size_t>& alike = waiting[likenesses(*before[i].device).at(level)];
      if (alike.empty()) continue;
      taken[pairs[i] = alike.front()] = true;
      alike.pop_front();
    }
  }
  return pairs;
}

CaseChange change_of(const Row& before, const Row& after, DeviceType type) {
  CaseChange change{.before = before, .after = after, .differences = differences(before, after)};
  if (has_speed(before) != has_speed(after)) {
    change.outcome = has_speed(before) ? Outcome::lost : Outcome::gained;
  } else if (has_speed(before) && before.unit == after.unit) {
    change.speed = contrast(after, before, type);
    constexpr std::array by_verdict{Outcome::faster, Outcome::slower, Outcome::same, Outcome::too_noisy};
    change.outcome = by_verdict.at(static_cast<std::size_t>(change.speed->verdict()));
  }
  return change;
}

/// A side with no device has no rows.
DevicePair pair_of(const Measured& before, const Measured& after) {
  DevicePair pair;
  if (before.device != nullptr) pair.before = *before.device;
  if (after.device != nullptr) pair.after = *after.device;
  if (pair.before && pair.after) pair.differences = differences(before, after);
  const bool any_processor = pair.before && pair.before->type == DeviceType::cpu;
  const DeviceType noisier = any_processor ? DeviceType::cpu : pair.device().type;

  // A file may repeat a name. Such rows pair in their order.
  std::map<std::string_view, std::deque<const Row*>> unpaired;
  for (const Row* row : after.rows) unpaired[row->name].push_back(row);
  for (const Row* row : before.rows) {
    auto& later = unpaired[row->name];
    pair.cases.push_back(later.empty() ? CaseChange{.before = *row, .outcome = Outcome::only_before}
                                       : change_of(*row, *later.front(), noisier));
    if (!later.empty()) later.pop_front();
  }
  for (const Row* row : after.rows) {
    auto& left = unpaired[row->name];
    if (left.empty() || left.front() != row) continue;
    pair.cases.push_back({.after = *row, .outcome = Outcome::only_after});
    left.pop_front();
  }
  return pair;
}

}  // namespace

std::map<Outcome, int> Comparison::counts() const {
  std::map<Outcome, int> counts;
  for (const DevicePair& pair : devices) {
    for (const CaseChange& change : pair.cases) ++counts[change.outcome];
  }
  return counts;
}

Comparison compare_runs(const Run& before, const Run& after) {
  Comparison comparison{.differences = differences(before, after)};
  const std::vector<Measured> earlier = measured_devices(before);
  std::vector<Measured> later = measured_devices(after);
  const auto pairs = counterparts(earlier, later);
  for (std::size_t i = 0; i < earlier.size(); ++i) {
    const Measured counterpart = pairs.contains(i) ? std::exchange(later[pairs.at(i)], {}) : Measured{};
    comparison.devices.push_back(pair_of(earlier[i], counterpart));
  }
  for (const Measured& left_over : later) {
    if (left_over.device != nullptr) comparison.devices.push_back(pair_of({}, left_over));
  }
  return comparison;
}

std::string summary_of(const Comparison& comparison) {
  std::vector<std::string> parts;
  for (const auto& [outcome, count] : comparison.counts())
    parts.push_back(fmt::format("{} {}", count, name_of(outcome)));
  return parts.empty() ? "no cases" : report::listed(parts);
}

std::string to_text(const std::vector<Difference>& differences) {
  const auto side = [](const std::string& text) { return text.empty() ? "none" : text; };
  std::vector<std::string> parts;
  parts.reserve(differences.size());
  for (const auto& [what, before, after] : differences)
    parts.push_back(fmt::format("{} {} -> {}", what, side(before), side(after)));
  return report::listed(parts, "; ");
}

}  // namespace flopsmith::compare
