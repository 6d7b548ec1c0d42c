#include "kernels/scalar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace flopsmith {
namespace {

struct Facts {
  std::string_view name;
  std::string_view storage;
  std::size_t size;
  int significant_bits;
  std::string_view pragma;
};

/// In the order of Scalar.
constexpr std::array all_facts{
    Facts{"float", "float", 4, 24, ""},
    Facts{"double", "double", 8, 53, "#pragma OPENCL EXTENSION cl_khr_fp64 : enable"},
    Facts{"half", "ushort", 2, 11, "#pragma OPENCL EXTENSION cl_khr_fp16 : enable"},
    Facts{"bfloat16", "ushort", 2, 8, ""},
    Facts{"tf32", "float", 4, 11, ""},
};

const Facts& facts_of(Scalar type) { return all_facts.at(static_cast<std::size_t>(type)); }

}  // namespace

std::string_view name_of(Scalar type) { return facts_of(type).name; }

std::optional<Scalar> scalar_named(std::string_view name) {
  const auto index = std::ranges::find(all_facts, name, &Facts::name) - all_facts.begin();
  if (index == std::ssize(all_facts)) return std::nullopt;
  return static_cast<Scalar>(index);
}

std::size_t size_of(Scalar type) { return facts_of(type).size; }

int significant_bits(Scalar type) { return facts_of(type).significant_bits; }

std::string_view storage_name(Scalar type) { return facts_of(type).storage; }

std::string vector_name(Scalar type, int width) {
  return width == 1 ? std::string(name_of(type)) : fmt::format("{}{}", name_of(type), width);
}

std::string_view extension_pragma(Scalar type) { return facts_of(type).pragma; }

Argument scalar_argument(Scalar type, double value) {
  return with_host_type(type, [&](auto zero) { return Argument(static_cast<decltype(zero)>(value)); });
}

}  // namespace flopsmith
