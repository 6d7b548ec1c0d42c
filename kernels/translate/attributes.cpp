#include <fmt/core.h>

#include "kernels/translate/passes.hpp"

namespace flopsmith::translate {
namespace {

constexpr std::string_view kept =
    "aligned __aligned__ packed __packed__ always_inline __always_inline__ noinline __noinline__ unused "
    "__unused__ const pure";
constexpr std::string_view dropped = "vec_type_hint work_group_size_hint opencl_unroll_hint overloadable";

/// NVRTC ignores an attribute after the body of a struct, and lays it out as if there were none.
void move_before_body(Token& close) {
  if (!opens_body_of(*close.partner, "struct union")) return;
  Token* keyword = close.partner->previous;
  while (*keyword && !keyword->is("struct union")) keyword = keyword->previous;
  for (Token* first = close.next; first->is("__attribute__"); first = first->next->skip()) {
    keyword->cuda += ' ' + spell(first, first->next->skip());
    erase(*first, *first->next->partner);
  }
}

/// `__attribute__((reqd_work_group_size(X, Y, Z)))` becomes `__launch_bounds__((X)*(Y)*(Z))`.
void translate_work_group_size(Token& keyword, Token& name, const Settings& settings) {
  Token& open = *name.next;
  const auto sizes = split_list(open);
  if (!open.is("(") || sizes.size() != 3) refuse(name.line, "reqd_work_group_size needs three arguments");
  keyword.cuda = "__launch_bounds__";
  name.previous->cuda = name.cuda = name.previous->partner->cuda = "";
  for (const Range size : {sizes[0], sizes[1]}) {
    size.end->cuda = ")*(";
    if (size.end->next->space == " ") size.end->next->space.clear();
  }
  const auto blocks = settings.resident_blocks.find(&declaration_start(keyword));
  if (blocks != settings.resident_blocks.end()) open.partner->cuda += ", " + blocks->second;
}

void translate_attribute(Token& keyword, const Settings& settings) {
  const Token& outer = *keyword.next;
  if (!outer.is("(") || !outer.next->is("(") || !*outer.partner) {
    refuse(keyword.line, "__attribute__ needs double parentheses");
  }
  const auto items = split_list(*outer.next);
  for (const Range item : items) {
    Token& name = *item.first;
    if (!name.is_word() || name.is(kept)) continue;
    if (!name.is(dropped) && !name.is("reqd_work_group_size")) {
      if (keyword.guarded) continue;
      refuse(name.line, fmt::format("the attribute '{}' is not supported", name.text));
    }
    if (items.size() > 1) refuse(name.line, fmt::format("'{}' needs an __attribute__ of its own", name.text));
    if (name.is(dropped)) {
      erase(keyword, *outer.partner);
    } else {
      translate_work_group_size(keyword, name, settings);
    }
  }
}

}  // namespace

void translate_attributes(Unit& unit, const Settings& settings) {
  for (Token* token : unit.code) {
    if (token->is("__attribute__")) translate_attribute(*token, settings);
  }
  for (Token* token : unit.code) {
    if (token->is("}") && token->next->is("__attribute__")) move_before_body(*token);
  }
}

}  // namespace flopsmith::translate
