#include "bench/suites/planning.hpp"

#include <fmt/core.h>

#include "kernels/scalar.hpp"

namespace flopsmith {

std::vector<std::string> types_of(const Settings& settings) {
  return or_default(settings.types, {"float", "double"});
}

bool adds_half(const Settings& settings) { return settings.standard && settings.types.empty(); }

std::optional<std::string> type_unavailable(const std::string& type, const DeviceInfo& device) {
  const auto scalar = scalar_named(type);
  if (scalar == Scalar::half) {
    if (device.has_half) return std::nullopt;
    return device.runtime == Runtime::cuda ? "half arithmetic needs compute capability 5.3"
                                           : "the driver offers no half arithmetic (cl_khr_fp16)";
  }
  if (!scalar) return fmt::format("only the tensor suite measures {}", type);
  if (is_narrow(*scalar)) return fmt::format("this version has no {} kernels for the FMA units", type);
  if (scalar == Scalar::float64 && !device.has_double) return "the device has no double precision";
  return std::nullopt;
}

std::optional<std::string> gemm_type_unavailable(const std::string& type, const DeviceInfo& device) {
  const auto scalar = scalar_named(type);
  if (!scalar || !is_narrow(*scalar)) return type_unavailable(type, device);
  if (auto reason = matrix_type_unavailable(type, device)) return reason;
  if (device.compute_capability < ComputeCapability{8, 0})
    return "GEMM on matrix units is supported from compute capability 8.0";
  return std::nullopt;
}

}  // namespace flopsmith
