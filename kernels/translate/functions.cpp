#include <fmt/core.h>

#include "kernels/translate/passes.hpp"

namespace flopsmith::translate {
namespace {

Token& past_attributes(Token& start) {
  Token* token = &start;
  for (int step = 0; step < max_specifiers && token->is("__attribute__"); ++step) token = token->next->skip();
  return *token;
}

/// Turns `__local T* p` into an offset, and declares `p` at the top of the body.
void translate_local_parameter(Range parameter, Token& body, Unit& unit, const Names& names) {
  const Token* qualifier = nullptr;
  const Token* star = nullptr;
  for (const Token* token = parameter.first; *token && token != parameter.end; token = token->skip()) {
    if (names.locals.contains(token->text) && token->next != parameter.end) qualifier = token;
    if (token->is("*")) star = token;
  }
  if (qualifier == nullptr) return;
  Token& last = *parameter.end->previous;
  const bool array = last.is("]");
  Token& name = array ? *last.partner->previous : last;
  if (!name.is_word() || name.pasted() || !body.is("{ ;") || name.branch != body.branch ||
      qualifier->branch != body.branch) {
    refuse(last.line, "a kernel's __local parameter must be written as '__local T* name'");
  }
  std::string offset = name.text + "_offset";
  while (names.all.contains(offset)) offset += "_";
  if (body.is("{")) {
    const std::string type = spell(parameter.first, &name) + (array ? "*" : "");
    body.cuda += fmt::format(" {} {} = ({})(opencl_local_memory + {});", type, name.cuda,
                             star == nullptr || array ? type : spell(parameter.first, star->next), offset);
    unit.needs.insert("opencl_local_memory");
  }
  erase(*parameter.first, *name.previous);
  if (array) erase(*name.next, last);
  name.cuda = "unsigned " + offset;
}

/// Returns the kernel's name.
const Token& translate_kernel(Token& keyword, Unit& unit, const Names& names) {
  // The parameters are the last parentheses that are not an attribute's.
  const Token* open = nullptr;
  Token* token = keyword.next;
  for (int step = 0; step < max_specifiers && *token && !token->is("{ ; __kernel kernel"); ++step) {
    if (token->is("(") && !token->previous->is("__attribute__")) open = token;
    token = token->skip();
  }
  if (open == nullptr)
    refuse(keyword.line,
           fmt::format("'{}' must be followed by the kernel's name and parameters", keyword.text));
  const Token& name = *open->previous;
  if (name.is_word() && name.cuda != name.text) {
    refuse(name.line, fmt::format("a kernel cannot be named '{}', which is a keyword of C++", name.text));
  }
  keyword.cuda = "__global__";
  declaration_start(keyword).cuda.insert(0, "extern \"C\" ");
  for (const Range parameter : split_list(*open)) translate_local_parameter(parameter, *token, unit, names);
  return name;
}

/// Marks the function for the device if `open` starts the parameters of one that is not a kernel.
void translate_helper(Token& open, const Names& names) {
  // A name may itself be a macro's call.
  Token& name = open.previous->is(")") ? *open.previous->partner->previous : *open.previous;
  if (!name.is_word() || name.is("__attribute__ if for while switch")) return;
  const Token& after = past_attributes(*open.skip());
  const bool has_type =
      name.previous->is("* ##") || (name.previous->is_word() && !name.previous->is("else do"));
  const bool plain = has_type && !names.function_macros.contains(name.text);
  if (!(open.in_macro ? plain && after.is("{") : after.is("{") || (plain && after.is(";")))) return;

  Token& start = declaration_start(name);
  // The walk back goes on through directives and macros' calls, which `start` stops at.
  const Token* token = &name;
  for (int step = 0; step < max_specifiers && *token && !token->is("; }"); ++step) {
    if (token->is("__kernel kernel __device__ __global__ typedef =")) return;
    token = token->is(")") ? token->partner->previous : token->previous;
  }
  start.cuda.insert(0, "__device__ ");
}

}  // namespace

void translate_functions(Unit& unit, const Names& names) {
  Words kernels;
  for (Token* token : unit.code) {
    if (token->is("__kernel kernel") && !token->parameter && !token->pasted())
      kernels.insert(translate_kernel(*token, unit, names).text);
    if (token->is_word() && token->parent->is("{") && token->next->is("(") && kernels.contains(token->text) &&
        token->previous->is("; { } ) else")) {
      refuse(token->line,
             fmt::format("a call of the kernel '{}' is not supported: move its body into a function",
                         token->text));
    }
    if (token->is("(") && !*token->parent) translate_helper(*token, names);
  }
}

}  // namespace flopsmith::translate
