#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kernels/translate/passes.hpp"

namespace flopsmith::translate {
namespace {

constexpr std::string_view halves = "lo hi even odd";

/// The first token of the postfix expression that ends at `last`.
const Token& operand_start(const Token& last) {
  const Token* token = &last;
  for (int step = 0; step < max_specifiers; ++step) {
    if (token->is(") ]")) token = token->partner;
    const Token& before = *token->previous;
    if (before.is(". ->")) {
      token = before.previous;
    } else if (token->is("[")) {
      token = &before;
    } else {
      break;
    }
  }
  return *token;
}

/// If the chain of components that starts at `name` is changed, the token after it; else null.
const Token* end_of_target(const Token& name, const Names& names) {
  const Token* before = operand_start(name).previous;
  const Token* after = name.next;
  for (int step = 0; step < max_specifiers; ++step) {
    const bool call = before->previous->is_word() && !before->previous->is("return else do");
    if (after->is(".") && is_swizzle(*after->next, names)) {
      after = after->next->next;
    } else if (before->is("(") && after == before->partner && !call) {
      before = before->previous;
      after = after->next;
    } else {
      break;
    }
  }
  const bool changed = after->is(assignments) || after->is("++ --") || before->is("++ --");
  return changed ? after : nullptr;
}

void spell_as_call(Token& name, Unit& unit) {
  const auto lanes = lanes_of(name.text);
  name.cuda = lanes.empty() ? name.text + "()" : fmt::format("swizzle({})", fmt::join(lanes, ", "));
  unit.needs.insert(lanes.empty() ? "half:" + name.text : fmt::format("swizzle:{}", lanes.size()));
}

void translate_swizzle(Token& name, Unit& unit, const Names& names) {
  if (const auto lanes = lanes_of(name.text); lanes.size() == 1) {
    // Single components are members of the vector.
    if (name.text[0] == 'S') name.cuda[0] = 's';
    if (name.is("r g b a")) name.cuda = "xyzw"[lanes[0]];
    return;
  }
  spell_as_call(name, unit);
  const Token* end = end_of_target(name, names);
  if (end == nullptr) return;
  name.cuda.insert(0, "opencl_target().");
  unit.needs.insert("opencl_target");
  for (Token* token = name.next; token != end; token = token->next) {
    if (token->is_word()) spell_as_call(*token, unit);
  }
}

}  // namespace

std::vector<std::size_t> lanes_of(std::string_view name) {
  const bool numbered = name.starts_with('s') || name.starts_with('S');
  const std::string_view letters = numbered                          ? "0123456789abcdefABCDEF"
                                   : name.find_first_of("rgba") == 0 ? "rgba"
                                                                     : "xyzw";
  std::vector<std::size_t> lanes;
  for (const char letter : name.substr(numbered ? 1 : 0)) {
    const auto at = letters.find(letter);
    if (at == std::string_view::npos) return {};
    lanes.push_back(at < max_width ? at : at - 6);
  }
  if (lanes.size() > 4 && lanes.size() != 8 && lanes.size() != max_width) return {};
  return lanes;
}

bool is_swizzle(const Token& name, const Names& names) {
  if (!name.is_word() || !name.previous->is(". ->") || name.parameter || name.pasted()) return false;
  if (names.macros.contains(name.text) || (!name.is(halves) && lanes_of(name.text).empty())) return false;
  // A field taken for a call of `swizzle` does not compile, but one taken for another component might.
  const bool field = names.fields.contains(name.text);
  const bool after_vector = name.previous->previous->vector;
  return name.is("r g b a") ? !field && !name.guarded : !field || after_vector;
}

void translate_swizzles(Unit& unit, const Names& names) {
  for (Token* token : unit.code) {
    if (token->cuda == token->text && is_swizzle(*token, names)) translate_swizzle(*token, unit, names);
  }
}

}  // namespace flopsmith::translate
