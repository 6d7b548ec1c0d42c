#include "bench/suites/planning.hpp"

#include <fmt/core.h>

#include "kernels/scalar.hpp"

namespace flopsmith {

std::vector<std::string> types_of(const Settings& settings) {
  return or_default(settings.types, {"float", "double"});
}

std::optional<std::string> type_unavailable(const std::string& type, const DeviceInfo& device) {
  const auto scalar = scalar_named(type);
  if (!scalar) return fmt::format("this version has no {} kernels", type);
  if (scalar == Scalar::float64 && !device.has_double) return "the device has no double precision";
  return std::nullopt;
}

}  // namespace flopsmith
