#include "kernels/translate/translate.hpp"

#include <fmt/core.h>

#include <set>

#include "kernels/translate/passes.hpp"
#include "kernels/translate/prelude.hpp"

namespace flopsmith {
namespace translate {
namespace {

constexpr std::size_t max_source_bytes = std::size_t{2} << 20;

// The outer namespace hides CUDA's own float4, min and fma from the source. The inner one lets host code see
// the kernels without seeing OpenCL's names.
constexpr std::string_view layout = R"(// Translated from OpenCL C by Flopsmith.
{note}namespace opencl {{
{prelude}
namespace program {{
#line 1 "source.cl"
{program}

}}  // namespace program
}}  // namespace opencl
using namespace opencl::program;
{undefines})";

std::string print(const Unit& unit) {
  std::string text;
  for (const Token& token : unit.tokens) text.append(token.space).append(token.cuda);
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

/// A macro such as N would break the headers of host code that follows.
std::string undefines(const Unit& unit) {
  std::set<std::string> names;
  for (const Macro& macro : unit.macros) {
    if (!in_prelude(macro.name->text)) names.insert(macro.name->cuda);
  }
  std::string text;
  for (const std::string& name : names) text += fmt::format("#undef {}\n", name);
  return text;
}

Translation run(std::string_view opencl) {
  if (opencl.size() > max_source_bytes) {
    refuse(1, fmt::format("the source is larger than {} MiB", max_source_bytes >> 20));
  }
  Unit unit(opencl);
  const Names names(unit);
  refuse_unsupported(unit, names);
  const Settings settings = translate_pragmas(unit);
  translate_words(unit, names);
  translate_shifts(unit, names);
  translate_address_spaces(unit, names);
  translate_literals(unit, names);
  translate_swizzles(unit, names);
  translate_attributes(unit, settings);
  translate_functions(unit, names);

  unit.needs.insert(names.all.begin(), names.all.end());
  const char* note =
      settings.contract ? "" : "// The source turns FP_CONTRACT off: compile with --fmad=false.\n";
  return {fmt::format(layout, fmt::arg("note", note), fmt::arg("prelude", prelude_for(std::move(unit.needs))),
                      fmt::arg("program", print(unit)), fmt::arg("undefines", undefines(unit))),
          settings.contract};
}

}  // namespace
}  // namespace translate

Translation translate_to_cuda(std::string_view opencl) { return translate::run(opencl); }

}  // namespace flopsmith
