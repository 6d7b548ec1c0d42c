#include "kernels/translate/names.hpp"

#include <unordered_map>

namespace flopsmith::translate {
namespace {

/// From a word to the names that are defined with it.
using Uses = std::unordered_map<std::string, std::vector<std::string>>;

void spread(Words& words, const Uses& uses) {
  std::vector<std::string> pending(words.begin(), words.end());
  while (!pending.empty()) {
    const auto found = uses.find(pending.back());
    pending.pop_back();
    if (found == uses.end()) continue;
    for (const std::string& name : found->second) {
      if (words.insert(name).second) pending.push_back(name);
    }
  }
}

/// Notes which words each name in `typedef ... name, name;` is made of.
void read_typedef(const Token& keyword, Uses& aliases, Uses& mentions) {
  std::vector<std::string> specifiers;
  bool plain = true;
  for (const Token* token = keyword.next; *token && !token->is("; ) ] } typedef"); token = token->skip()) {
    plain = plain && !token->is("*");
    if (!token->is_word()) continue;
    if (token->next->is(", ; [ __attribute__") || !*token->next) {
      for (const std::string& word : specifiers) {
        mentions[word].push_back(token->text);
        if (plain && !token->next->is("[")) aliases[word].push_back(token->text);
      }
    }
    if (specifiers.size() < 8 && !token->is("const volatile __attribute__"))
      specifiers.push_back(token->text);
  }
}

/// Steps back over an `__attribute__((...))` that ends at `token`.
const Token* before_attribute(const Token* token) {
  const Token* keyword = token->partner->previous;
  return token->is(")") && keyword->is("__attribute__") ? keyword->previous : token;
}

}  // namespace

Names::Names(const Unit& unit)
    : booleans{"true"}, void_pointers{"void"}, lists{"__VA_ARGS__"}, locals{"__local", "local"} {
  Uses aliases;
  Uses mentions;
  Words other_values;
  for (const Token& token : unit.tokens) all.insert(token.text);
  for (const Macro& macro : unit.macros) {
    const std::string& name = macro.name->text;
    macros.insert(name);
    if (macro.takes_arguments) function_macros.insert(name);
    const bool one_token = !macro.takes_arguments && !*macro.body->next;
    if (one_token) aliases[macro.body->text].push_back(name);
    (one_token && is_small_number(*macro.body) ? small_numbers : other_values).insert(name);
    if (macro.body->is("(") && !*macro.body->skip()) {
      wrapped.insert(name);
      if (split_list(*macro.body).size() > 1) tuples.insert(name);
    }
    for (const Token* token = macro.body; *token; token = token->next) {
      if (token->is_word() && !token->parameter) mentions[token->text].push_back(name);
      if (!*token->parent && token->is(",")) lists.insert(name);
      if (!*token->parent && token->is("*")) pointers.insert(name);
    }
  }
  for (const std::string& name : other_values) small_numbers.erase(name);
  for (const Token* token : unit.code) {
    if (!token->is_word()) continue;
    if (token->is("typedef")) read_typedef(*token, aliases, mentions);
    if (token->previous->is("bool")) booleans.insert(token->text);
    if (token->previous->is("int uint long size_t float double") && token->next->is("= , ; )"))
      plain_variables.insert(token->text);
    if (vector_width(token->text) != 0) vectors.insert(token->text);
    if (opens_body_of(*token->parent, "struct union")) fields.insert(token->text);
  }
  for (const Token* token : unit.code) {
    if (token->next->is("(")) plain_variables.erase(token->text);
  }
  vector_holders = vectors;
  spread(vector_holders, mentions);
  spread(void_pointers, mentions);
  spread(vectors, aliases);
  spread(pointers, aliases);
  spread(wrapped, aliases);
  spread(tuples, aliases);
  spread(lists, mentions);
  spread(locals, mentions);
}

int vector_width(std::string_view word) {
  const auto digits = word.find_first_of("0123456789");
  if (digits == std::string_view::npos || !listed(word.substr(digits), "2 3 4 8 16")) return 0;
  if (!listed(word.substr(0, digits), "char uchar short ushort int uint long ulong half float double"))
    return 0;
  return std::stoi(std::string(word.substr(digits)));
}

bool is_small_number(const Token& token) {
  const std::string& text = token.text;
  return token.kind == Kind::number && text.find_first_not_of("0123456789") == std::string::npos &&
         (text.size() == 1 || (text.size() == 2 && text < "32"));
}

bool opens_body_of(const Token& open, std::string_view keywords) {
  if (!open.is("{")) return false;
  const Token* before = before_attribute(open.previous);
  return before->is(keywords) || (before->is_word() && before_attribute(before->previous)->is(keywords));
}

const Token& past_qualifiers(const Token& first) {
  const Token* token = &first;
  for (int step = 0; step < max_specifiers && token->is(qualifiers); ++step) token = token->next;
  return *token;
}

Token& declaration_start(Token& token) {
  Token* start = &token;
  for (int step = 0; step < max_specifiers && start->previous->branch == token.branch; ++step) {
    Token* before = start->previous;
    if (before_attribute(before) != before) before = before->partner->previous;
    if (!before->is_word() && !before->is("* ##")) break;
    start = before;
  }
  return *start;
}

}  // namespace flopsmith::translate
