#include "bench/cli/commands.hpp"
#include "bench/cli/report.hpp"
#include "results/json.hpp"

namespace flopsmith::cli {
namespace {

ExitCode show(const Arguments& arguments) {
  const std::string& file = arguments.at("FILE").text();
  const Run run = read_run(file);
  const Report report(arguments);
  report.spare(file);
  report.write(run, compare::standings_of(run, chosen_snapshot(arguments)));
  return ExitCode::ok;
}

}  // namespace

Command show_command() {
  return {"show",
          "A stored run, as a table or as CSV",
          {{"FILE", Takes::value, "", "A result file"}, csv_option(Takes::attached_value), dataset_option()},
          show};
}

}  // namespace flopsmith::cli
