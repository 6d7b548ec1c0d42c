#include "kernels/gemm/family.hpp"

#include <fmt/core.h>

#include <sstream>

namespace flopsmith::gemm {
namespace {

std::string comment_lines(const std::string& text) {
  constexpr std::size_t width = 100;
  std::string lines;
  std::string line = "//  ";
  std::istringstream words(text);
  for (std::string word; words >> word; line += ' ' + word) {
    if (line.size() + word.size() >= width) {
      lines += line + '\n';
      line = "//  ";
    }
  }
  return lines + line;
}

}  // namespace

TemplateValues common_values(const Config& config, const Problem& problem, std::string_view name) {
  const Scalar real = sum_type(problem.type);
  TemplateValues values{
      {"name", name},
      {"type", name_of(problem.type)},
      {"input", storage_name(problem.type)},
      {"real", name_of(real)},
      {"extension", extension_pragma(real)},
      {"needs_extension", !extension_pragma(real).empty()},
      {"old_opencl", old_opencl_preamble},
      {"op_a", problem.transpose_a ? "A^T" : "A"},
      {"op_b", problem.transpose_b ? "B^T" : "B"},
      {"parameters", comment_lines(describe(config))},
  };
  values.insert(config.values.begin(), config.values.end());
  return values;
}

std::vector<TemplateValues> components(int width) {
  std::vector<TemplateValues> list;
  list.reserve(static_cast<std::size_t>(width));
  for (int i = 0; i < width; ++i) {
    list.push_back({{"index", i}, {"component", width == 1 ? "" : fmt::format(".s{}", i)}});
  }
  return list;
}

std::vector<Argument> common_arguments(const Problem& problem) {
  return {int_argument(problem.m),
          int_argument(problem.n),
          int_argument(problem.k),
          scalar_argument(problem.type, problem.alpha),
          BufferSlot{slot_a},
          int_argument(problem.lda()),
          BufferSlot{slot_b},
          int_argument(problem.ldb()),
          scalar_argument(problem.type, problem.beta),
          BufferSlot{slot_c},
          int_argument(problem.ldc())};
}

}  // namespace flopsmith::gemm
