#include "bench/cli/described_device.hpp"

#include <limits>
#include <regex>

namespace flopsmith::cli {
namespace {

std::optional<ComputeCapability> compute_capability(const Values& values) {
  if (values.text().empty()) return std::nullopt;
  std::smatch parts;
  if (values.text().size() > 16 ||
      !std::regex_match(values.text(), parts, std::regex(R"( *(\d\d?)[.,](\d) *)"))) {
    values.refuse("a version such as 8.6", values.text());
  }
  return ComputeCapability{std::stoi(parts[1]), std::stoi(parts[2])};
}

}  // namespace

std::vector<Option> limit_options() {
  return {
      {"--cc", Takes::value, "X.Y", "NVIDIA's compute capability"},
      {"--units", Takes::value, "N", "Compute units"},
      {"--vector-bits", Takes::value, "128|256|512", "A CPU's vector width"},
      {"--local-mem", Takes::value, "BYTES", "The local memory that a work-group may use"},
      {"--max-work-group", Takes::value, "N", "The most work-items in a work-group"},
  };
}

std::vector<Option> description_options() {
  std::vector<Option> options{
      {"--vendor", Takes::value, "TEXT", "The vendor, as a driver would report it"},
      {"--name", Takes::value, "TEXT", "The device's name; with it, no real device is looked for"},
      {"--board", Takes::value, "TEXT", "AMD's board name"},
      {"--device-type", Takes::value, "gpu|cpu|accelerator", "Default gpu"},
  };
  for (const Option& option : limit_options()) options.push_back(option);
  return options;
}

DeviceInfo described_device(const Arguments& arguments, Runtime runtime) {
  constexpr auto ample = std::numeric_limits<std::int64_t>::max();
  DeviceInfo device{
      .runtime = runtime, .has_double = true, .global_memory_bytes = ample, .max_buffer_bytes = ample};
  for (const auto& [option, values] : arguments) {
    if (option == "--vendor") device.vendor = values.text();
    if (option == "--name") device.name = values.text();
    if (option == "--board") device.board = values.text();
    if (option == "--units") device.compute_units = static_cast<int>(values.whole_number(1, 65536));
    if (option == "--vector-bits")
      device.float_vector_width = std::stoi(values.choice({"128", "256", "512"})) / 32;
    if (option == "--cc") device.compute_capability = compute_capability(values);
    if (option == "--device-type")
      device.type = *enum_named<DeviceType>(values.choice({"gpu", "cpu", "accelerator"}));
    if (option == "--local-mem")
      device.local_memory_bytes = static_cast<std::uint64_t>(values.whole_number(1, ample));
    if (option == "--max-work-group")
      device.max_work_group = static_cast<std::uint64_t>(values.whole_number(1, ample));
  }
  return device;
}

}  // namespace flopsmith::cli
