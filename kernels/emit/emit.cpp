#include "kernels/emit/emit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <set>
#include <sstream>

#include "kernels/gemm/grid.hpp"
#include "kernels/template.hpp"
#include "kernels/translate/translate.hpp"

namespace flopsmith::gemm {
namespace {

constexpr std::string_view program_template =
#include "kernels/emit/program.cpp.in.inc"
    ;
constexpr std::string_view cuda_template =
#include "kernels/emit/cuda_host.cpp.in.inc"
    ;
constexpr std::string_view opencl_template =
#include "kernels/emit/opencl_host.cpp.in.inc"
    ;

/// Frees the source's macros for the next source.
std::string undefine_macros(const std::string& source) {
  std::set<std::string> names;
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line);) {
    constexpr std::string_view define = "#define ";
    if (line.starts_with(define))
      names.insert(line.substr(define.size(), line.find_first_of(" (", define.size()) - define.size()));
  }
  std::string text = "\n";
  for (const std::string& name : names) text += fmt::format("#undef {}\n", name);
  return text + '\n';
}

std::vector<TemplateValues> quoted_lines(const std::string& source) {
  std::vector<TemplateValues> quoted;
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line);) {
    boost::replace_all(line, "\\", "\\\\");
    boost::replace_all(line, "\"", "\\\"");
    quoted.push_back({{"line", line}});
  }
  return quoted;
}

struct ArgumentText {
  std::string operator()(BufferSlot slot) const { return fmt::format(".add(buffers[{}])", slot.index); }
  std::string operator()(LocalBytes local) const { return fmt::format(".add_local({})", local.bytes); }
  std::string operator()(const TensorMap& /*map*/) const {
    throw Rejection("a standalone program cannot make the tensor maps that wgmma kernels take");
  }
  std::string operator()(const ValueBytes& /*value*/) const {
    throw Rejection("a standalone program passes only int, float and double values");
  }
  std::string operator()(std::int32_t value) const { return fmt::format(".add({})", value); }
  std::string operator()(float value) const { return fmt::format(".add(float({}))", value); }
  std::string operator()(double value) const { return fmt::format(".add(double({}))", value); }
};

TemplateValues exhibit_values(const Exhibit& exhibit) {
  std::vector<TemplateValues> launches;
  for (const Launch& launch : exhibit.plan.job.launches) {
    std::string arguments;
    for (const Argument& argument : launch.arguments) arguments += std::visit(ArgumentText(), argument);
    launches.push_back({{"entry", launch.entry},
                        {"blocks", launch.blocks[0]},
                        {"block_size", launch.block_size[0]},
                        {"arguments", arguments}});
  }
  const Problem& problem = exhibit.problem;
  return {{"label", exhibit.label},
          {"real", name_of(problem.type)},
          {"m", problem.m},
          {"n", problem.n},
          {"k", problem.k},
          {"transpose_a", problem.transpose_a ? "true" : "false"},
          {"transpose_b", problem.transpose_b ? "true" : "false"},
          {"max_registers", exhibit.plan.job.source.max_registers},
          {"scratch_bytes", exhibit.plan.scratch_bytes},
          {"launches", launches},
          {"source_lines", quoted_lines(exhibit.plan.job.source.text)}};
}

bool needs_large_local_memory(const Exhibit& exhibit) {
  return std::ranges::any_of(exhibit.plan.job.launches.front().arguments, [](const Argument& argument) {
    const auto* local = std::get_if<LocalBytes>(&argument);
    return local != nullptr && local->bytes > max_static_local_bytes;
  });
}

}  // namespace

std::string emit_kernels(std::span<const Exhibit> exhibits, Language language) {
  std::string text;
  for (const Exhibit& exhibit : exhibits) {
    text += exhibit.plan.job.source.text;
    if (&exhibit != &exhibits.back()) text += undefine_macros(exhibit.plan.job.source.text);
  }
  return language == Language::cuda ? translate_to_cuda(text).cuda : text;
}

std::string emit_program(std::span<const Exhibit> exhibits, Language language) {
  const bool cuda = language == Language::cuda;
  std::vector<TemplateValues> listed(exhibits.size());
  std::ranges::transform(exhibits, listed.begin(), exhibit_values);
  const int capability = std::ranges::max_element(exhibits, {}, &Exhibit::capability)->capability;
  TemplateValues values{{"cuda", cuda},
                        {"arch", capability == 0 ? "" : fmt::format("-arch=sm_{} ", capability)},
                        {"kernels", cuda ? emit_kernels(exhibits, language) : ""},
                        {"large_local_memory", std::ranges::any_of(exhibits, needs_large_local_memory)},
                        {"exhibits", listed}};
  values.emplace("runtime", render(cuda ? cuda_template : opencl_template, values));
  return render(program_template, values);
}

}  // namespace flopsmith::gemm
