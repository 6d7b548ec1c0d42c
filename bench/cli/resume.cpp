#include "bench/cli/resume.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tuple>

#include "bench/cli/selection.hpp"
#include "bench/cli/setting_options.hpp"
#include "results/error.hpp"

namespace flopsmith::cli {
namespace {

[[noreturn]] void refuse(const std::string& cause) { throw InputError("cannot resume: " + cause); }

auto identity(const DeviceInfo& device) {
  return std::tie(device.runtime, device.name, device.platform, device.driver, device.locator, device.uuid);
}

std::string described(const DeviceInfo& device) {
  std::vector<std::string> facts{std::string(name_of(device.runtime))};
  if (!device.driver.empty()) facts.push_back("driver " + device.driver);
  if (!device.uuid.empty()) facts.push_back("UUID " + device.uuid);
  return fmt::format("{} ({})", device.name, fmt::join(facts, ", "));
}

void check_present(const DeviceInfo& then, const Inventory& present) {
  const auto same = [&](const DeviceInfo& now) { return identity(now) == identity(then); };
  const auto now = std::ranges::find_if(present.devices, same);
  if (now == present.devices.end()) {
    refuse(fmt::format("the run used {}, which is not here as it was. See 'bench devices'", described(then)));
  }
  if (now->compute_units != then.compute_units) {
    refuse(fmt::format("{} had {} compute units, and now has {}", then.name, then.compute_units,
                       now->compute_units));
  }
}

/// Anyone can edit a file, so its settings pass the checks that typed options do.
void check_settings(const Settings& settings) {
  Arguments typed;
  const auto type = [&](const std::string& option, const auto& value) {
    typed[option].option = option;
    typed[option].words.push_back(fmt::to_string(value));
  };
  type("--timeout", settings.timeout_seconds);
  type("--budget", settings.tune.budget_seconds);
  for (const auto& name : settings.types) type("--type", name);
  for (const auto& pair : settings.gemm.transposes) type("--trans", pair);
  for (const int width : settings.peak.widths) type("--width", width);
  for (const int chains : settings.peak.chains) type("--chains", chains);
  if (settings.peak.blocks) type("--blocks", *settings.peak.blocks);
  if (settings.peak.block_size) type("--block-size", *settings.peak.block_size);
  if (settings.peak.iterations) type("--iterations", *settings.peak.iterations);
  try {
    if (with_options(settings, typed) != settings) throw InputError("a list has a repeat or a misspelling");
  } catch (const InputError& error) {
    refuse(fmt::format("in the file's settings, {}", error.what()));
  }
}

}  // namespace

Settings resumed_settings(const Run& run, const std::vector<std::string>& suites,
                          const Arguments& arguments) {
  check_settings(run.settings);
  if (!suites.empty() && suites != run.settings.suites) {
    refuse(fmt::format("the file is a run of {}. Use plain 'bench --resume FILE'",
                       fmt::join(run.settings.suites, " and ")));
  }
  for (const auto& [name, values] : arguments) {
    if (name != timeout_option().name && with_options(run.settings, {{name, values}}) != run.settings) {
      refuse(fmt::format("{} differs from the file's settings, which a resumed run keeps", name));
    }
  }
  return with_options(run.settings, arguments);
}

void check_same_machine(const Run& run, const Inventory& present) {
  if (run.flopsmith_version != FLOPSMITH_VERSION) {
    refuse(
        fmt::format("the file is from version {}, and this is {}", run.flopsmith_version, FLOPSMITH_VERSION));
  }
  for (const Card& card : select_cards(run.inventory, run.settings)) {
    for (const DeviceInfo& device : card.selected) check_present(device, present);
    for (const DeviceInfo& device : card.others) check_present(device, present);
  }
}

}  // namespace flopsmith::cli
