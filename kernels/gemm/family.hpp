#pragma once

#include <vector>

#include "kernels/gemm/generator.hpp"
#include "kernels/template.hpp"

// What the families share.
namespace flopsmith::gemm {

/// Ties a parameter to its member in a family's own struct.
template <class Struct>
struct Field {
  Parameter parameter;
  int Struct::*member;
};

template <class Struct>
std::vector<Parameter> parameters_of(const std::vector<Field<Struct>>& fields) {
  std::vector<Parameter> parameters;
  parameters.reserve(fields.size());
  for (const auto& field : fields) parameters.push_back(field.parameter);
  return parameters;
}

template <class Struct>
Struct typed(const std::vector<Field<Struct>>& fields, const Values& values) {
  Struct result;
  for (const auto& field : fields) result.*field.member = values.find(field.parameter.name)->second;
  return result;
}

/// Each parameter under its own name, and what every kernel's heading and signature use: `input` is the
/// OpenCL type of an element of A and B, and `real` that of the sums, alpha, beta and C.
TemplateValues common_values(const Config& config, const Problem& problem, std::string_view name);

/// The `index` of each component of a vector, and the `component` that selects it.
std::vector<TemplateValues> components(int width);

/// m, n, k, alpha, a, lda, b, ldb, beta, c, ldc: how every main kernel's arguments start.
std::vector<Argument> common_arguments(const Problem& problem);

inline Argument int_argument(std::int64_t value) { return static_cast<std::int32_t>(value); }

inline Extent extent(std::int64_t size) { return {static_cast<std::size_t>(size), 1, 1}; }

}  // namespace flopsmith::gemm
