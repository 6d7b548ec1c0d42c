#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "kernels/job.hpp"

namespace flopsmith {

/// The last three are narrow: products take them as inputs, and keep their sums in float. A tf32 is stored as
/// a float whose low 13 bits are zero.
enum class Scalar { float32, float64, half, bfloat16, tf32 };

/// The type's name in options and results. For float, double and half it is also the name in OpenCL C.
std::string_view name_of(Scalar type);
std::optional<Scalar> scalar_named(std::string_view name);

/// The bytes that an element takes in memory.
std::size_t size_of(Scalar type);

/// The mantissa's length, with its hidden bit.
int significant_bits(Scalar type);

/// The type of a product's sums, alpha, beta and C.
constexpr Scalar sum_type(Scalar type) { return type == Scalar::float64 ? type : Scalar::float32; }
constexpr bool is_narrow(Scalar type) { return sum_type(type) != type; }

/// An OpenCL C type that holds an element and needs no extension for a narrow one: "ushort", "float" or
/// "double".
std::string_view storage_name(Scalar type);

/// "float" for width 1, else such as "float4".
std::string vector_name(Scalar type, int width);

/// The pragma that a kernel which computes in this type starts with, or nothing.
std::string_view extension_pragma(Scalar type);

/// The value in the type of the sums.
Argument scalar_argument(Scalar type, double value);

/// Calls `function` with a zero of the C++ type of the sums.
template <class Function>
decltype(auto) with_host_type(Scalar type, Function&& function) {
  return sum_type(type) == Scalar::float32 ? function(0.0F) : function(0.0);
}

}  // namespace flopsmith
