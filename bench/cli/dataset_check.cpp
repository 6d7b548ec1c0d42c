#include <fmt/core.h>

#include "bench/cli/commands.hpp"
#include "bench/sharing/checks.hpp"

namespace flopsmith::cli {
namespace {

ExitCode check(const Arguments& arguments) {
  const auto checked = sharing::check_dataset(arguments.at("DIR").text(),
                                              [](const std::string& problem) { print(problem + '\n'); });
  print(fmt::format("Runs: {}. Profiles: {}. Files with problems: {}.\n", checked.runs, checked.profiles,
                    checked.bad_files));
  return checked.bad_files == 0 ? ExitCode::ok : ExitCode::case_failed;
}

}  // namespace

Command dataset_check_command() {
  return {"dataset check",
          "Check a dataset's layout, and that its runs are clean, unique and possible",
          {{"DIR", Takes::value, "", "A dataset, or a copy of this project"}},
          check};
}

}  // namespace flopsmith::cli
