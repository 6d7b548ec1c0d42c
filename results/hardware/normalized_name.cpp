#include <algorithm>
#include <regex>

#include "results/hardware/identity.hpp"
#include "results/hardware/words.hpp"

namespace flopsmith {
namespace {

constexpr std::size_t max_normalized_bytes = 100;  // Leaves a file name room for suffixes.
constexpr auto generic_models =
    std::to_array<std::string_view>({"graphics", "radeon graphics", "unknown gpu"});

std::string without(const std::string& text, const std::regex& pattern) {
  return std::regex_replace(text.substr(0, max_name_bytes), pattern, " ");
}

std::string without_driver_notes(const std::string& name, DeviceType type) {
  // A processor's other brackets are part of its model: "Intel Xeon Processor (Icelake)".
  static const std::regex compiler_version(R"(\(LLVM.*)");
  static const std::regex notes(
      R"(\([^)]*\)?|\[[^\]]*\]?|[:+](sram|xnack).*|(Compute|OpenGL) Engine|\br\dp\d\b)");
  return without(name, type == DeviceType::cpu ? compiler_version : notes);
}

std::string without_makers(const std::string& words) {
  static const std::regex makers(R"(\b(nvidia|amd|ati|intel|qualcomm|mesa( dri)?)\b)");
  return words_of(without(words, makers));
}

/// The gfx id, PCI id or code name that a driver adds to a name shared by many chips.
std::string chip_in(const std::string& name) {
  static const std::regex chip(R"((?:^(?=gfx)|graphics (?:radeonsi )?)(\w+))");
  const std::string words = words_of(name);
  std::smatch match;
  return std::regex_search(words, match, chip) ? match.str(1) : "";
}

}  // namespace

std::string without_pocl_prefix(const std::string& name) {
  // The driver, then perhaps LLVM's name for the core. On Arm no brand may follow, and the core's name stays.
  static const std::regex prefix(R"(^\s*(pthread|basic|cpu|tbb)-(([a-z0-9_()]*-)+(?=[A-Z ]|\d+th ))?)");
  return without(name, prefix);
}

std::string normalized_name(const DeviceInfo& device) {
  const std::string name = words_of(device.board).empty() ? without_pocl_prefix(device.name) : device.board;
  std::string model = without_makers(words_of(without_driver_notes(name, device.type)));
  if (std::ranges::count(generic_models, model) > 0) model += ' ' + chip_in(device.name);

  model = words_of(model.substr(0, max_normalized_bytes));
  std::ranges::replace(model, ' ', '-');
  return model.empty() ? "unknown" : model;
}

}  // namespace flopsmith
