#include <fmt/core.h>

#include <algorithm>

#include "kernels/translate/passes.hpp"

namespace flopsmith::translate {
namespace {

constexpr std::string_view hidden_literal =
    "a macro holds the parentheses of a vector literal: write '(type)(values)' in one place";

/// Whether `open` starts an operand, and not the arguments of a call or the condition of a statement.
bool starts_operand(const Token& open, const Names& names) {
  const Token& before = *open.previous;
  if (!before.is_word() || before.is("return else do case")) return true;
  return names.macros.contains(before.text) && !names.function_macros.contains(before.text);
}

/// The type in `(T)` or `(const T)`, where T may be a macro's call or pasted together; else null.
const Token* cast_type(const Token& open) {
  const Token* type = open.next->is("const") ? open.next->next : open.next;
  if (!type->is_word() || type->is("void bool char short int long unsigned signed half float double"))
    return nullptr;
  const Token* end = type->next;
  while (end->is("##")) end = end->next->next;
  return (end->is("(") ? end->skip() : end) == open.partner ? type : nullptr;
}

bool may_expand_to_list(Range item, const Names& names) {
  for (const Token* token = item.first; token != item.end; token = token->skip()) {
    if (names.lists.contains(token->text)) return true;
    const bool has_list_macros = names.lists.size() > 1;
    if (token->parameter && has_list_macros && token == item.first && token->next == item.end) return true;
  }
  return false;
}

/// Whether the parentheses may hold more than one value. If so, asks for the constructors that could take
/// them.
bool prepare_list(const Token& list, int width, Unit& unit, const Names& names) {
  const auto items = split_list(list);
  const bool unknown =
      std::ranges::any_of(items, [&](Range item) { return may_expand_to_list(item, names); });
  for (std::size_t count = 2; count < max_width; ++count) {
    const bool all_scalars = count == static_cast<std::size_t>(width);
    if ((unknown || count == items.size()) && !all_scalars) unit.needs.insert(fmt::format("parts:{}", count));
  }
  return unknown || items.size() > 1;
}

void remove_parentheses(Token& open) {
  open.cuda.clear();
  if (open.space.empty() && open.previous->is_word()) open.space += ' ';
  if (open.next->is("const")) open.next->erase();
  open.partner->cuda.clear();
}

// In C++, `(float4)(a, b, c, d)` would cast d alone. OpenCL has no function pointers, so a name in
// parentheses before a list is a type or a function, and either way `name(list)` is right.
void translate_literal(Token& open, Unit& unit, const Names& names) {
  const Token* type = cast_type(open);
  if (type == nullptr || !starts_operand(open, names)) return;
  const Token& operand = *open.partner->next;
  const bool vector = names.vectors.contains(type->text) && !type->parameter;
  const Token& value = operand.is("(") && operand.next->next == operand.partner ? *operand.next : operand;
  if (vector && names.booleans.contains(value.text) && !listed(type->text.substr(0, 4), "half floa doub")) {
    refuse(open.line, "a cast from bool to an integer vector is not supported");
  }
  if (names.tuples.contains(operand.text)) refuse(open.line, hidden_literal);
  if (operand.is("(") && (prepare_list(operand, vector_width(type->text), unit, names) || vector)) {
    remove_parentheses(open);
  }
}

/// Turns each `#define MAKE (float4)` into a name for the type, and returns those names.
Words translate_cast_macros(Unit& unit, const Names& names) {
  Words casts;
  for (const Macro& macro : unit.macros) {
    const Token* type = macro.body->is("(") && !*macro.body->skip() ? cast_type(*macro.body) : nullptr;
    if (type == nullptr || type->parameter || !names.vectors.contains(type->text)) continue;
    remove_parentheses(*macro.body);
    casts.insert(macro.name->text);
  }
  return casts;
}

/// A list after a macro that is a cast is a literal, whose type must be known.
void check_macro_literal(const Token& name, const Words& casts, Unit& unit, const Names& names) {
  if (!name.next->is("(")) return;
  const Token& list = names.function_macros.contains(name.text) ? *name.next->skip() : *name.next;
  if (list.is("(") && prepare_list(list, 0, unit, names) && !casts.contains(name.text)) {
    refuse(name.line, hidden_literal);
  }
}

/// Vectors have constructors, so `float4 a[2] = {...}` is not filled lane by lane as in C.
void check_array_initializer(const Token& type, Unit& unit) {
  const Token* token = type.next->next;
  if (!type.next->is_word() || !token->is("[")) return;
  while (token->is("[")) token = token->skip();
  if (!token->is("=") || !token->next->is("{")) return;
  while (token->next->is("{")) token = token->next;
  const Token& first = *token->next;
  const bool zero = first.text.find_first_not_of("0.fF") == std::string::npos && first.next->is("}");
  if (first.kind == Kind::number && !zero && token->previous->is("=")) {
    refuse(first.line, "an array of vectors cannot be initialised from scalars: write vector literals");
  }
  unit.needs.insert("initializer:array");
}

bool qualifies_vector(const Token& qualifier, const Names& names) {
  return names.vectors.contains(past_qualifiers(qualifier).text) ||
         names.vectors.contains(qualifier.previous->text);
}

/// Tells the braces of a vector's lanes from a block of statements.
bool holds_only_values(const Token& open) {
  return !open.partner->previous->is("; }") && split_list(open).size() > 1;
}

}  // namespace

void translate_literals(Unit& unit, const Names& names) {
  const Words casts = translate_cast_macros(unit, names);
  for (Token* token : unit.code) {
    if (token->is("(")) translate_literal(*token, unit, names);
    if (names.wrapped.contains(token->text)) check_macro_literal(*token, casts, unit, names);
    if (names.vectors.contains(token->text)) check_array_initializer(*token, unit);
    if (token->is("volatile") && qualifies_vector(*token, names)) unit.needs.insert("volatile:vector");
    if (token->is("{") && token->previous->is("= , { )") && !names.vectors.empty() &&
        holds_only_values(*token)) {
      unit.needs.insert("initializer:narrowing");
    }
  }
}

}  // namespace flopsmith::translate
