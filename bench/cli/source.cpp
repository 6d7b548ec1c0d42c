#include <fmt/core.h>

#include <algorithm>

#include "bench/cli/commands.hpp"
#include "bench/worker/plan.hpp"
#include "kernels/translate/translate.hpp"
#include "results/error.hpp"
#include "results/json.hpp"
#include "results/text.hpp"

namespace flopsmith::cli {
namespace {

const Row& row_meant(const Run& run, const Arguments& arguments) {
  if (!arguments.contains("--row")) throw InputError("source needs --row, with a name from the run's CSV");
  const std::string& name = arguments.at("--row").text();
  std::optional<std::int64_t> device;
  if (arguments.contains("--device")) device = arguments.at("--device").whole_number(0, 1023);
  const auto row = std::ranges::find_if(run.rows, [&](const Row& row) {
    return row.name == name && row.device == device.value_or(row.device);
  });
  if (row != run.rows.end()) return *row;
  throw InputError(fmt::format("the run has no row named '{}'{}", shortened(name, 80),
                               device ? fmt::format(" on device {}", *device) : ""));
}

std::string kernel_of(const Run& run, const Row& row, const DeviceInfo& device, bool cuda) {
  const auto source_of = suite_named(known_suites(), row.suite).source_of;
  std::optional<Source> source;
  try {
    if (source_of != nullptr) source = source_of(row, device, run.settings);
    if (source) return cuda ? translate_to_cuda(source->text).cuda : source->text;
  } catch (const std::exception& error) {
    // The row may come from another version, or from an editor.
    throw InputError(fmt::format("cannot rebuild the kernel of '{}': {}", row.name, error.what()));
  }
  throw InputError(fmt::format("'{}' ran no kernel that Flopsmith can show", row.name));
}

ExitCode print_source(const Arguments& arguments) {
  const Run run = read_run(arguments.at("FILE").text());
  const Row& row = row_meant(run, arguments);
  const DeviceInfo& device = *std::ranges::find(run.inventory.devices, row.device, &DeviceInfo::index);
  const bool cuda = arguments.contains("--lang") ? arguments.at("--lang").choice({"opencl", "cuda"}) == "cuda"
                                                 : device.runtime == Runtime::cuda;
  print(kernel_of(run, row, device, cuda));
  if (run.flopsmith_version != FLOPSMITH_VERSION) {
    tell_user(
        fmt::format("Version {} made this run, and its kernel may have differed.", run.flopsmith_version));
  }
  return ExitCode::ok;
}

}  // namespace

Command source_command() {
  return {"source",
          "The kernel that a stored row ran, on stdout",
          {{"FILE", Takes::value, "", "A result file"},
           {"--row", Takes::value, "NAME", "The row's name"},
           {"--device", Takes::value, "INDEX", "The row's device; without it, the first that has the row"},
           {"--lang", Takes::value, "opencl|cuda", "The language; without it, that of the row's runtime"}},
          print_source};
}

}  // namespace flopsmith::cli
