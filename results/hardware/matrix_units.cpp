#include "results/hardware/matrix_units.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "results/hardware/identity.hpp"
#include "results/hardware/words.hpp"

namespace flopsmith {
namespace {

constexpr ComputeCapability volta{7, 0};
constexpr ComputeCapability turing{7, 5};

/// The TU116 and TU117 chips run the matrix instructions on other units.
bool is_small_turing(const DeviceInfo& device) {
  constexpr auto products = std::to_array<std::string_view>(
      {"GTX 16*", "MX450", "MX550", "T400", "T500", "T550", "T600", "T1000", "T1200", "T2000"});
  const std::string words = words_of(device);
  return device.compute_capability == turing &&
         std::ranges::any_of(products, [&](std::string_view product) { return has_phrase(words, product); });
}

std::optional<std::string> unavailable_on_nvidia(const std::string& type, const DeviceInfo& device) {
  static const std::map<std::string, ComputeCapability> first_with{{"half", volta},      {"int8", {7, 2}},
                                                                   {"double", {8, 0}},   {"tf32", {8, 0}},
                                                                   {"bfloat16", {8, 0}}, {"fp8", {8, 9}}};
  if (!device.compute_capability) return "matrix units can be reached only through NVIDIA's own driver";
  const ComputeCapability capability = *device.compute_capability;
  if (capability < volta || is_small_turing(device)) return "the device has no matrix units";

  const auto first = first_with.find(type);
  if (first == first_with.end()) return fmt::format("the device's matrix units do not take {}", type);
  if (capability < first->second) {
    return fmt::format("matrix units take {} from compute capability {}.{} on, and the device has {}.{}",
                       type, first->second.major, first->second.minor, capability.major, capability.minor);
  }
  if (capability < turing) return "Volta's matrix units are not supported";
  return std::nullopt;
}

}  // namespace

std::optional<std::string> matrix_type_unavailable(const std::string& type, const DeviceInfo& device) {
  const auto not_yet = [](std::string_view whose) {
    return fmt::format("the matrix units of {}, where present, are not supported yet", whose);
  };
  if (device.type == DeviceType::cpu) return not_yet("CPUs");
  switch (identify(device).vendor) {
    case Vendor::nvidia:
      return unavailable_on_nvidia(type, device);
    case Vendor::amd:
      return not_yet("AMD's GPUs");
    case Vendor::intel:
      return not_yet("Intel's GPUs");
    default:
      return "only NVIDIA's matrix units are supported";
  }
}

}  // namespace flopsmith
