#include "kernels/scalar.hpp"

#include <fmt/core.h>

namespace flopsmith {

std::string_view name_of(Scalar type) { return type == Scalar::float32 ? "float" : "double"; }

std::optional<Scalar> scalar_named(std::string_view name) {
  for (const Scalar type : {Scalar::float32, Scalar::float64}) {
    if (name_of(type) == name) return type;
  }
  return std::nullopt;
}

std::size_t size_of(Scalar type) {
  return with_host_type(type, [](auto zero) { return sizeof zero; });
}

std::string vector_name(Scalar type, int width) {
  return width == 1 ? std::string(name_of(type)) : fmt::format("{}{}", name_of(type), width);
}

std::string_view extension_pragma(Scalar type) {
  return type == Scalar::float64 ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable" : "";
}

Argument scalar_argument(Scalar type, double value) {
  return with_host_type(type, [&](auto zero) { return Argument(static_cast<decltype(zero)>(value)); });
}

}  // namespace flopsmith
