#include <fmt/format.h>

#include "kernels/translate/passes.hpp"

namespace flopsmith::translate {
namespace {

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
  if (name.parameter || name.pasted() || names.fields.contains(name.text) || names.macros.contains(name.text))
    return;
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

}  // namespace

void translate_swizzles(Unit& unit, const Names& names) {
  for (Token* token : unit.code) {
    if (token->is_word() && token->previous->is(". ->")) translate_swizzle(*token, unit, names);
  }
}

}  // namespace flopsmith::translate
