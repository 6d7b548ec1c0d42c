// Cores that are newer than the cpuinfo which distributions ship.

#include <algorithm>
#include <array>

#include "bench/runtime/host/processor.hpp"

namespace flopsmith {
namespace {

struct Models {
  std::uint32_t family;
  std::uint32_t first;
  std::uint32_t last;
  std::string_view label;
};

// The families do not overlap between vendors. Strix Point (0x1A, 0x2x) and Krackan (0x1A, 0x6x) are left
// out: they mix two kinds of core, and both have half the vector width of other Zen 5.
constexpr auto x86_models = std::to_array<Models>({
    {0x06, 0x8C, 0x8D, "sunny-cove"},                                      // Tiger Lake
    {0x06, 0xA7, 0xA7, "sunny-cove"},                                      // Rocket Lake
    {0x06, 0x97, 0x97, "golden-cove"},                                     // Alder Lake
    {0x06, 0x9A, 0x9A, "golden-cove"}, {0x06, 0xB7, 0xB7, "golden-cove"},  // Raptor Lake
    {0x06, 0xBA, 0xBA, "golden-cove"}, {0x06, 0xBF, 0xBF, "golden-cove"},
    {0x06, 0x8F, 0x8F, "golden-cove"},  // Sapphire Rapids
    {0x06, 0xCF, 0xCF, "golden-cove"},  // Emerald Rapids
    {0x06, 0xAD, 0xAE, "golden-cove"},  // Granite Rapids
    {0x17, 0x00, 0x2F, "zen"},         {0x17, 0x30, 0xAF, "zen2"},
    {0x19, 0x00, 0x0F, "zen3"},        {0x19, 0x10, 0x1F, "zen4"},
    {0x19, 0x20, 0x5F, "zen3"},        {0x19, 0x60, 0xAF, "zen4"},
    {0x1A, 0x00, 0x1F, "zen5"},        {0x1A, 0x40, 0x4F, "zen5"},
    {0x1A, 0x70, 0x7F, "zen5"},
});

// Here the family is the implementer, and the model the part.
constexpr auto arm_models = std::to_array<Models>({
    {0x41, 0xD0C, 0xD0C, "neoverse-n1"},
    {0x41, 0xD40, 0xD40, "neoverse-v1"},
    {0x41, 0xD49, 0xD49, "neoverse-n2"},
    {0x41, 0xD4F, 0xD4F, "neoverse-v2"},
    {0x61, 0x022, 0x05F, "apple-m"},
});

std::string_view look_up(const auto& table, std::uint32_t family, std::uint32_t model) {
  const auto found = std::ranges::find_if(table, [&](const Models& models) {
    return models.family == family && models.first <= model && model <= models.last;
  });
  return found == table.end() ? "" : found->label;
}

}  // namespace

std::string_view x86_microarchitecture(std::uint32_t signature) {
  const std::uint32_t family = (signature >> 8 & 0xF) + (signature >> 20 & 0xFF);
  const std::uint32_t model = (signature >> 4 & 0xF) | (signature >> 12 & 0xF0);
  return look_up(x86_models, family, model);
}

std::string_view arm_microarchitecture(std::uint32_t midr) {
  const std::uint32_t implementer = midr >> 24;
  const std::uint32_t part = midr >> 4 & 0xFFF;
  const bool apple_efficiency_core = implementer == 0x61 && part % 2 == 0;
  return apple_efficiency_core ? "" : look_up(arm_models, implementer, part);
}

}  // namespace flopsmith
