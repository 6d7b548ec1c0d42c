// site_dataset FOLDER COUNT writes COUNT generated runs. With a third argument it adds one run of a device
// with that text as its name and driver, which has no doubles, and whose first case has that name too and is
// wrong.

#include <string>
#include <vector>

#include "bench/sharing/cleaning.hpp"
#include "tests/results/generated_runs.hpp"

int main(int argc, char** argv) {
  using namespace flopsmith;
  const std::vector<std::string> arguments(argv, argv + argc);
  const auto count = static_cast<unsigned>(std::stoul(arguments.at(2)));
  samples::generate_dataset(arguments.at(1), count);
  if (arguments.size() < 4) return 0;

  Run run = samples::generated_run(count * samples::generated_models + 2, 0.5);
  for (DeviceInfo& device : run.inventory.devices) device.name = device.driver = arguments.at(3);
  std::erase_if(run.rows, [](const Row& row) { return row.type == "double"; });
  run.rows.front() = without_number(run.rows.front(), Status::wrong, "");
  run.rows.front().name = arguments.at(3);
  samples::add_to_dataset(arguments.at(1), sharing::cleaned(run));
}
