#include <fmt/core.h>

#include "kernels/translate/passes.hpp"

namespace flopsmith::translate {
namespace {

// Free as names in OpenCL C. The casts, such as static_cast, are no one's variables.
constexpr std::string_view cpp_keywords =
    "alignas alignof and and_eq bitand bitor catch char8_t char16_t char32_t class co_await co_return "
    "co_yield "
    "compl concept consteval constexpr constinit decltype delete explicit export friend mutable namespace "
    "new "
    "noexcept not not_eq nullptr operator or or_eq protected public requires static_assert template this "
    "thread_local throw try typeid typename using virtual wchar_t xor xor_eq";

/// Looks through the other words of the type that `token` is part of.
bool beside(const Token& token, std::string_view words) {
  for (const auto link : {&Token::previous, &Token::next}) {
    const Token* other = token.*link;
    for (int step = 0; step < 4 && other->is("const volatile int signed unsigned long"); ++step) {
      if (other->is(words)) return true;
      other = other->*link;
    }
  }
  return false;
}

/// As in 1L or 0xFFul.
bool is_long_literal(const Token& token) {
  const auto suffix = std::string_view(token.text).substr(token.text.find_last_not_of("uUlL") + 1);
  return token.kind == Kind::number && token.text.find('.') == std::string::npos &&
         listed(suffix, "l L ul uL Ul UL lu lU Lu LU");
}

void rename_cpp_keywords(Unit& unit, const Names& names) {
  // A keyword that only code for CUDA holds is meant as a keyword.
  std::unordered_map<std::string, std::string> renamed;
  for (const Token* token : unit.code) {
    if (!token->is_word() || token->guarded || renamed.contains(token->text) || !token->is(cpp_keywords))
      continue;
    std::string name = token->text + "_";
    while (names.all.contains(name)) name += "_";
    renamed.emplace(token->text, name);
  }
  for (Token& token : unit.tokens) {
    if (const auto found = renamed.find(token.text); found != renamed.end()) token.cuda = found->second;
  }
}

}  // namespace

void translate_words(Unit& unit, const Names& names) {
  rename_cpp_keywords(unit, names);
  for (Token* token : unit.code) {
    if (token->parameter || token->pasted()) continue;
    if (token->is("restrict")) token->cuda = "__restrict__";
    if (token->is("_Bool _Static_assert")) token->cuda = token->is("_Bool") ? "bool" : "static_assert";
    if (token->is("register")) token->erase();
    // CUDA follows the host, where char may be unsigned (Arm) and long may have 32 bits (Windows).
    if (token->is("char") && !beside(*token, "signed unsigned")) token->cuda = "signed char";
    if (token->is("long") && !beside(*token, "long")) token->cuda = "long long";
    if (is_long_literal(*token)) {
      const auto at = token->text.find_last_of("lL");
      token->cuda.insert(at, 1, token->text[at]);
    }
    if (token->kind == Kind::number && (token->text.ends_with('h') || token->text.ends_with('H'))) {
      token->cuda = fmt::format("half({})", token->text.substr(0, token->text.size() - 1));
      unit.needs.insert("half");
    }
  }
}

// OpenCL takes a shift count modulo the width of the left operand, whose type only the compiler knows.
// `a << opencl_mask << n` lets it find that type. It keeps the precedence of `a << n`, and its value in an
// #if, where an unknown name is 0.
void translate_shifts(Unit& unit, const Names& names) {
  for (Token* token : unit.code) {
    if (!token->is("<< >> <<= >>=") || opens_body_of(*token->parent, "enum")) continue;
    const Token& count = *token->next;
    const bool small =
        is_small_number(count) || (!count.parameter && names.small_numbers.contains(count.text));
    const bool ends =
        !*count.next ||
        count.next->is(token->is("<< >>") ? ") ] } , ; : ? & | ^ < > <= >= == != && ||" : ") ] , ;");
    if (small && ends) continue;
    token->cuda = fmt::format("{0} opencl_mask {0}", token->text);
    unit.needs.insert("opencl_mask");
  }
}

}  // namespace flopsmith::translate
