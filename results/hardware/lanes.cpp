#include "results/hardware/lanes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "results/hardware/identity.hpp"
#include "results/hardware/words.hpp"
#include "results/json_document.hpp"

namespace flopsmith {
namespace {

constexpr DocumentFormat hardware_format{"flopsmith-hardware", 1, "hardware file"};
constexpr auto lane_keys =
    std::to_array<std::string_view>({"float", "double", "half", "matrix_double", "matrix_tf32", "matrix_half",
                                     "matrix_bfloat16", "matrix_fp8", "matrix_int8"});
constexpr std::string_view matrix_prefix = "matrix_";
constexpr auto remarks = std::to_array<std::string_view>({"note", "unchecked"});
constexpr double max_lanes = 65536;

/// What an entry can ask of a device, each as words.
using Traits = std::map<std::string, std::string>;

Traits traits_of(const DeviceInfo& device) {
  const Identity identity = identify(device);
  const CpuInfo cpu = device.type == DeviceType::cpu ? device.cpu.value_or(CpuInfo{}) : CpuInfo{};
  const ComputeCapability capability = identity.vendor == Vendor::nvidia
                                           ? device.compute_capability.value_or(ComputeCapability{})
                                           : ComputeCapability{};
  return {{"name", words_of(device)},
          {"platform", words_of(device.platform)},
          {"type", words_of(name_of(device.type))},
          {"vendor", words_of(name_of(identity.vendor))},
          {"architecture", words_of(name_of(identity.architecture))},
          {"capability", fmt::format("{} {}", capability.major, capability.minor)},
          {"core", words_of(cpu.microarchitecture)},
          {"vector_bits", fmt::format("{}", cpu.vector_bits)},
          {"clock_mhz", fmt::format("{:.0f}", device.clock_mhz)}};
}

struct Entry {
  std::map<std::string, std::vector<std::string>> conditions;  ///< For each trait, one value must fit.
  std::map<std::string, std::optional<double>> lanes;          ///< No value: known to be ambiguous.

  bool fits(const Traits& traits) const {
    return std::ranges::all_of(conditions, [&](const auto& condition) {
      const std::string& trait = traits.at(condition.first);
      const bool is_free_text = condition.first == "name" || condition.first == "platform";
      return std::ranges::any_of(condition.second, [&](const std::string& wanted) {
        return is_free_text ? has_phrase(trait, wanted) : trait == words_of(wanted);
      });
    });
  }
};

std::vector<std::string> alternatives_in(const Json& json) {
  std::vector<std::string> texts;
  for (const Json& value : json.is_array() ? json : Json::array({json})) {
    if (!value.is_string() && !value.is_number()) throw FieldError::mistyped(value, "text or a number");
    texts.push_back(value.is_string() ? value.get<std::string>() : value.dump());
  }
  return texts;
}

std::optional<double> lanes_in(const Json& json) {
  std::optional<double> lanes;
  decode(json, lanes);
  if (lanes && (*lanes <= 0 || *lanes > max_lanes)) {
    throw FieldError("", fmt::format("must be above 0 and at most {}, or null", max_lanes));
  }
  return lanes;
}

void read_member(const std::string& key, const Json& value, Entry& entry) {
  static const Traits any_device = traits_of({});
  if (std::ranges::count(lane_keys, key) > 0) {
    entry.lanes[key] = lanes_in(value);
  } else if (any_device.contains(key)) {
    entry.conditions[key] = alternatives_in(value);
  } else if (std::ranges::count(remarks, key) == 0) {
    // To pass over a misspelt condition would apply the entry to every device.
    std::vector<std::string> known;
    for (const auto& trait : any_device) known.push_back(trait.first);
    throw FieldError("", fmt::format("is not one of {}, {}, {}", fmt::join(known, ", "),
                                     fmt::join(lane_keys, ", "), fmt::join(remarks, ", ")));
  }
}

void from_json(const Json& json, Entry& entry) {
  if (!json.is_object()) throw FieldError::mistyped(json, "an object");
  for (const auto& member : json.items()) {
    try {
      read_member(member.key(), member.value(), entry);
    } catch (const FieldError& error) {
      throw error.inside(member.key());
    }
  }
}

struct HardwareFile {
  std::vector<Entry> entries;
};

void from_json(const Json& json, HardwareFile& file) {
  JsonFields::decode_at("lanes", json.value("lanes", Json()), file.entries);
}

std::vector<Entry> all_entries() {
  constexpr std::string_view text =
#include "results/hardware/lanes.json.inc"
      ;
  static const auto built_in = parse_document<HardwareFile>(text, "lanes.json", hardware_format).entries;

  std::vector<Entry> entries;
  const std::filesystem::path path = data_directory() / "hardware.json";
  std::error_code unreachable;
  if (exists(path, unreachable)) entries = read_document<HardwareFile>(path, hardware_format).entries;
  entries.insert(entries.end(), built_in.begin(), built_in.end());
  return entries;
}

}  // namespace

std::map<std::string, double> lanes_by_type(const DeviceInfo& device, Unit unit) {
  const Traits traits = traits_of(device);
  std::map<std::string, std::optional<double>> decided;
  for (const Entry& entry : all_entries()) {
    if (entry.fits(traits)) decided.insert(entry.lanes.begin(), entry.lanes.end());  // The first one stays.
  }

  std::map<std::string, double> known;
  for (const auto& [key, lanes] : decided) {
    const bool matrix = key.starts_with(matrix_prefix);
    if (lanes && matrix == (unit == Unit::matrix))
      known[key.substr(matrix ? matrix_prefix.size() : 0)] = *lanes;
  }
  return known;
}

int superscalar_lanes(const DeviceInfo& device) {
  if (identify(device).architecture == Architecture::kepler) return 192;
  return device.compute_capability == ComputeCapability{2, 1} ? 48 : 0;
}

}  // namespace flopsmith
