#include "results/hardware/identity.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <regex>
#include <vector>

#include "results/hardware/words.hpp"

namespace flopsmith {
namespace {

struct FamilyRule {
  Architecture architecture;
  std::string pattern;
};

struct VendorRules {
  Vendor vendor;
  std::vector<std::string> signs;
  std::vector<FamilyRule> families;
};

std::vector<VendorRules> read_naming_rules() {
  constexpr std::string_view text =
#include "results/hardware/naming_rules.json.inc"
      ;
  std::vector<VendorRules> all;
  for (const auto& entry : nlohmann::json::parse(text, nullptr, true, /*ignore_comments=*/true)) {
    VendorRules rules{enum_named<Vendor>(entry.at("vendor").get<std::string>()).value(), entry.at("signs")};
    for (const auto& rule : entry.at("families")) {
      rules.families.push_back({enum_named<Architecture>(rule.at(0).get<std::string>()).value(), rule.at(1)});
    }
    all.push_back(std::move(rules));
  }
  return all;
}

const VendorRules* vendor_named_in(const std::string& words) {
  static const std::vector<VendorRules> all = read_naming_rules();
  const auto found = std::ranges::find_if(all, [&](const VendorRules& rules) {
    return std::ranges::any_of(rules.signs, [&](const std::string& sign) { return has_phrase(words, sign); });
  });
  return found == all.end() ? nullptr : &*found;
}

// Patterns are compiled as they are reached: a process asks about few devices, of one or two vendors.
Architecture family_named_in(const std::string& words, const VendorRules& rules) {
  for (const FamilyRule& rule : rules.families) {
    const std::regex whole_words("(^| )(" + rule.pattern + ")( |$)", std::regex::nosubs);
    if (std::regex_search(words, whole_words)) return rule.architecture;
  }
  return Architecture::unknown;
}

Architecture family_with(ComputeCapability capability) {
  struct Range {
    ComputeCapability first, last;
    Architecture architecture;
  };
  using enum Architecture;
  // Closed ranges, because a new minor number can be a new family, as 7.5 and 8.9 were.
  constexpr auto ranges = std::to_array<Range>({
      {{1, 0}, {1, 3}, tesla},
      {{2, 0}, {2, 1}, fermi},
      {{3, 0}, {3, 7}, kepler},
      {{5, 0}, {5, 3}, maxwell},
      {{6, 0}, {6, 2}, pascal},
      {{7, 0}, {7, 2}, volta},
      {{7, 5}, {7, 5}, turing},
      {{8, 0}, {8, 8}, ampere},
      {{8, 9}, {8, 9}, ada},
      {{9, 0}, {9, 0}, hopper},
      {{10, 0}, {10, 3}, blackwell},
      {{11, 0}, {11, 0}, blackwell},
      {{12, 0}, {12, 1}, blackwell},
  });
  for (const Range& range : ranges) {
    if (range.first <= capability && capability <= range.last) return range.architecture;
  }
  return unknown;
}

}  // namespace

Identity identify(const DeviceInfo& device) {
  const std::string words = words_of(device);
  // The name goes first, because the vendor string is often the runtime's maker.
  const VendorRules* rules = vendor_named_in(words);
  if (rules == nullptr) rules = vendor_named_in(words_of(device.vendor));
  const Vendor vendor = rules == nullptr ? Vendor::unknown : rules->vendor;

  if (device.type == DeviceType::cpu) return {vendor, Architecture::cpu};
  // CUDA layers over other makers' chips report a compute capability too.
  if (device.compute_capability && (vendor == Vendor::nvidia || vendor == Vendor::unknown)) {
    return {Vendor::nvidia, family_with(*device.compute_capability)};
  }
  return {vendor, rules == nullptr ? Architecture::unknown : family_named_in(words, *rules)};
}

}  // namespace flopsmith
