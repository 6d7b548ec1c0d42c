#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "kernels/job.hpp"

namespace flopsmith {

enum class Scalar { float32, float64 };

/// The type's name in OpenCL C, which is also its name in options and results.
std::string_view name_of(Scalar type);
std::optional<Scalar> scalar_named(std::string_view name);
std::size_t size_of(Scalar type);

/// "float" for width 1, else such as "float4".
std::string vector_name(Scalar type, int width);

/// The pragma that a kernel of this type starts with, or nothing.
std::string_view extension_pragma(Scalar type);

Argument scalar_argument(Scalar type, double value);

/// Calls `function` with a zero of the matching C++ type.
template <class Function>
decltype(auto) with_host_type(Scalar type, Function&& function) {
  return type == Scalar::float32 ? function(0.0F) : function(0.0);
}

}  // namespace flopsmith
