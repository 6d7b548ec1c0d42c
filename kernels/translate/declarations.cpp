#include "kernels/translate/declarations.hpp"

#include "kernels/translate/names.hpp"

namespace flopsmith::translate {
namespace {

std::string in_function(const Token& name) { return std::to_string(name.item) + ' ' + name.text; }
std::string as_field(const Token& name) { return '.' + name.text; }

const Token& declared_name(const Token& first) {
  const Token* token = &first;
  for (int step = 0; step < max_specifiers; ++step) {
    if (token->is("__attribute__")) {
      token = token->next->skip();
    } else if (token->is(qualifiers) || token->is("*") || (token->is("(") && token->next->is("*"))) {
      token = token->next;
    } else {
      break;
    }
  }
  return *token;
}

}  // namespace

Declarations::Declarations(const Unit& unit, const Words& types) {
  for (const Token* token : unit.code) {
    if (types.contains(token->text)) read(*token, types);
  }
}

void Declarations::read(const Token& type, const Words& types) {
  const Token& around = *type.parent;
  const bool is_parameter = around.is("(") && !around.previous->is("for");
  for (const Token* token = type.next; *token;) {
    const Token& name = declared_name(*token);
    if (!name.is_word()) return;
    declarators_.insert(&name);
    if (type.is("void") && &name == type.next) return;  // A function that gives nothing.
    names_.insert(!around                                 ? name.text
                  : opens_body_of(around, "struct union") ? as_field(name)
                                                          : in_function(name));
    while (*token && !token->is(", ; ) ] }") && !types.contains(token->text)) token = token->skip();
    if (is_parameter || !token->is(",")) return;
    token = token->next;
  }
}

bool Declarations::has(const Token& use) const {
  if (use.previous->is(". ->")) return names_.contains(as_field(use));
  return names_.contains(use.text) || names_.contains(in_function(use));
}

}  // namespace flopsmith::translate
