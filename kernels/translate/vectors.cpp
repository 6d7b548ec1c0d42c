#include <fmt/format.h>

#include <algorithm>

#include "kernels/translate/passes.hpp"

namespace flopsmith::translate {
namespace {

constexpr std::size_t max_width = 16;

/// Whether `open` starts an operand, and not the arguments of a call or the condition of a statement.
bool starts_operand(const Token& open, const Names& names) {
  const Token& before = *open.previous;
  if (!before.is_word() || before.is("return else do case")) return true;
  return names.macros.contains(before.text) && !names.function_macros.contains(before.text);
}

/// The type in `(T)` or `(const T)`, where T may be a macro's call or pasted together; else null.
Token* cast_type(const Token& open) {
  Token* type = open.next->is("const") ? open.next->next : open.next;
  if (!type->is_word() || type->is("void bool char short int long unsigned signed float double")) return nullptr;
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

// In C++, `(float4)(a, b, c, d)` would cast d alone. OpenCL has no function pointers, so a name in parentheses
// before a list is a type or a function, and either way `name(list)` is right.
void translate_literal(Token& open, Unit& unit, const Names& names) {
  Token* type = cast_type(open);
  if (type == nullptr || !starts_operand(open, names)) return;
  const Token& operand = *open.partner->next;
  const bool vector = names.vectors.contains(type->text) && !type->parameter;
  const Token& value = operand.is("(") && operand.next->next == operand.partner ? *operand.next : operand;
  if (vector && names.booleans.contains(value.text) && !listed(type->text.substr(0, 5), "float doubl")) {
    refuse(open.line, "a cast from bool to a vector is not supported");
  }
  if (!operand.is("(")) return;
  const auto items = split_list(operand);
  const bool unknown = std::ranges::any_of(items, [&](Range item) { return may_expand_to_list(item, names); });
  if (!vector && !unknown && items.size() < 2) return;

  open.cuda.clear();
  if (open.space.empty() && open.previous->is_word()) open.space += ' ';
  if (type != open.next) open.next->erase();
  open.partner->cuda.clear();
  for (std::size_t count = 2; count < max_width; ++count) {
    const bool all_scalars = count == static_cast<std::size_t>(vector_width(type->text));
    if ((unknown || count == items.size()) && !all_scalars) unit.needs.insert(fmt::format("parts:{}", count));
  }
}

/// The lanes that a name such as "zyx" or "s01EF" selects; none for any other name.
std::vector<std::size_t> lanes_of(std::string_view name) {
  const bool numbered = name.starts_with('s') || name.starts_with('S');
  const std::string_view letters = numbered ? "0123456789abcdefABCDEF" : "xyzw";
  std::vector<std::size_t> lanes;
  for (const char letter : name.substr(numbered ? 1 : 0)) {
    const auto at = letters.find(letter);
    if (at == std::string_view::npos) return {};
    lanes.push_back(at < max_width ? at : at - 6);
  }
  if (lanes.size() > 4 && lanes.size() != 8 && lanes.size() != max_width) return {};
  return lanes;
}

void refuse_assignment(const Token& name) {
  const Token* after = name.next;
  for (int step = 0; step < max_specifiers && after->is("."); ++step) after = after->next->next;
  if (after->is("= += -= *= /= %= &= |= ^= <<= >>= ++ --")) {
    refuse(name.line, fmt::format("assigning to '.{}' is not supported: assign each component", name.text));
  }
}

// Single components are members of the vector and stay as they are. So does a name that is also a field of
// one of the source's structs: on a vector the compiler then refuses it.
void translate_swizzle(Token& name, Unit& unit, const Names& names) {
  if (name.parameter || name.pasted() || names.fields.contains(name.text) || names.macros.contains(name.text)) return;
  const auto lanes = lanes_of(name.text);
  if (lanes.size() == 1 && name.text[0] == 'S') name.cuda[0] = 's';
  if (name.is("lo hi even odd")) {
    name.cuda += "()";
    unit.needs.insert("half:" + name.text);
  } else if (lanes.size() > 1) {
    name.cuda = fmt::format("swizzle({})", fmt::join(lanes, ", "));
    unit.needs.insert(fmt::format("swizzle:{}", lanes.size()));
  } else {
    return;
  }
  refuse_assignment(name);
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

}  // namespace

void translate_vectors(Unit& unit, const Names& names) {
  for (Token* token : unit.code) {
    if (token->is("(")) translate_literal(*token, unit, names);
    if (token->is_word() && token->previous->is(". ->")) translate_swizzle(*token, unit, names);
    if (names.vectors.contains(token->text)) check_array_initializer(*token, unit);
  }
}

}  // namespace flopsmith::translate
