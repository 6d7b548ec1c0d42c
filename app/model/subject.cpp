#include "app/model/subject.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/model/words.hpp"
#include "results/hardware/theoretical_peak.hpp"
#include "results/report/phrases.hpp"
#include "results/text.hpp"

namespace flopsmith::app {

std::string Subject::runtime_of(const Row& row) const {
  const Runtime runtime = device_of(row).runtime;
  return runtime_title(runtime) + card.labels.at(row.device).substr(name_of(runtime).size());
}

Subjects subjects_of(const std::vector<RunPointer>& runs) {
  Subjects subjects;
  std::map<std::string, std::map<const Run*, int>> cards_named;
  for (int number = 1; const RunPointer& run : runs) {
    const std::string run_label = runs.size() > 1 ? fmt::format("Run {}", number++) : "";
    for (report::CardRows& card : report::cards_of(*run)) {
      subjects.push_back({run, std::move(card), run_label});
      ++cards_named[device_name(subjects.back().device())][run.get()];
    }
  }
  for (Subject& subject : subjects) {
    const std::string name = device_name(subject.device());
    const auto& by_run = cards_named.at(name);
    subject.label = report::listed(
        {by_run.size() > 1 ? subject.run_label : "", cards_named.size() > 1 ? shortened(name, 40) : "",
         by_run.at(subject.run.get()) > 1 ? fmt::format("device {}", subject.device().index) : ""});
  }
  return subjects;
}

std::vector<Hardware> hardware_of(const Inventory& inventory) {
  std::map<int, Hardware> by_card;
  for (const DeviceInfo& device : inventory.devices) {
    if (device.runtime != Runtime::host) by_card[device.card].push_back(device);
  }
  std::vector<Hardware> all;
  all.reserve(by_card.size());
  for (auto& [card, devices] : by_card) all.push_back(std::move(devices));
  std::ranges::stable_sort(all, std::greater<>(), [](const Hardware& hardware) {
    const DeviceInfo& device = hardware.front();
    // An unknown GPU is likelier to be new than weak, so it is credited with 64 lanes a unit.
    const double lanes = device.type == DeviceType::cpu ? device.float_vector_width : 64;
    const double guess = 2 * lanes * device.compute_units * device.clock_mhz / 1000;
    return peak_of(device, Unit::fma, "float").value_or(guess);
  });
  return all;
}

}  // namespace flopsmith::app
