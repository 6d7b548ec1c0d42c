#include "kernels/peak/peak.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "kernels/peak/checksum.hpp"
#include "kernels/peak/elapsed.hpp"
#include "kernels/template.hpp"

namespace flopsmith::peak {
namespace {

constexpr std::string_view kernel_template =
#include "kernels/peak/peak.cl.inc"
    ;

std::string entry_name(const Variant& variant) {
  constexpr std::array suffixes{"square", "affine", "multiply_add"};
  return fmt::format("peak_{}_x{}_{}", vector_name(variant.type, variant.width), variant.chains,
                     suffixes.at(static_cast<std::size_t>(variant.form)));
}

TemplateValues kernel_values(const Variant& variant) {
  return {
      {"entry", entry_name(variant)},
      {"chains", variant.chains},
      {"width", variant.width},
      {"unroll", variant.unroll},
      {"vector", vector_name(variant.type, variant.width)},
      {"is_vector", variant.width > 1},
      {"square", variant.form == Form::square},
      {"affine", variant.form == Form::affine},
      {"multiply_add", variant.form == Form::multiply_add},
  };
}

}  // namespace

std::vector<Form> forms_for(Scalar type) {
  if (type == Scalar::half) return {Form::square, Form::multiply_add};
  return {Form::square, Form::affine, Form::multiply_add};
}

std::string_view name_of(Form form) {
  constexpr std::array names{"fma(x, x, c)", "fma(x, a, b)", "x * x + c"};
  return names.at(static_cast<std::size_t>(form));
}

Source source(std::span<const Variant> variants, bool counts_clock) {
  const Scalar type = variants.front().type;
  std::vector<TemplateValues> kernels(variants.size());
  std::ranges::transform(variants, kernels.begin(), kernel_values);
  return {render(
      kernel_template,
      {{"real", name_of(type)},
       {"constant", name_of(sum_type(type))},
       {"extension", extension_pragma(type)},
       {"old_opencl", old_opencl_preamble},
       {"is_float", type == Scalar::float32},
       {"bits_of", bits_of_source(name_of(type))},
       {"counts_clock", counts_clock},
       {"add_clocks", add_clocks_source},
       {"distinct_seeds", distinct_seeds},
       {"square_offset", fmt::format("{}f", type == Scalar::half ? half_square_offset : square_offset)},
       {"kernels", kernels}})};
}

Launch launch(const Variant& variant, const Geometry& geometry, bool counts_clock) {
  Launch launch{.entry = entry_name(variant),
                .blocks = {static_cast<std::size_t>(geometry.blocks), 1, 1},
                .block_size = {static_cast<std::size_t>(geometry.block_size), 1, 1},
                .arguments = {BufferSlot{slot_inputs}, BufferSlot{slot_checksums},
                              static_cast<std::int32_t>(geometry.iterations),
                              scalar_argument(variant.type, affine_scale),
                              scalar_argument(variant.type, affine_offset)}};
  if (counts_clock) launch.arguments.emplace_back(BufferSlot{slot_count});
  return launch;
}

double flops(const Variant& variant, const Geometry& geometry) {
  return 2.0 * variant.lanes() * variant.unroll * static_cast<double>(geometry.iterations) *
         static_cast<double>(geometry.items());
}

}  // namespace flopsmith::peak
