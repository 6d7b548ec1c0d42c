#include <fmt/core.h>

#include "kernels/translate/passes.hpp"

// CUDA's pointers reach every memory, so a qualifier matters only where it places a variable.
namespace flopsmith::translate {
namespace {

constexpr std::string_view placing = "__local local __constant constant";

[[noreturn]] void refuse_use(const Token& qualifier, std::string_view use) {
  refuse(qualifier.line, fmt::format("'{}' is not supported {}", qualifier.text, use));
}

bool starts_pointer(const Token& token) { return token.is("*") || (token.is("(") && token.next->is("*")); }

/// The first token after the type and the name, or the star between them.
Token& end_of_specifiers(const Token& qualifier, const Names& names) {
  Token* token = qualifier.next;
  for (int step = 0; step < max_specifiers && !starts_pointer(*token); ++step, token = token->skip()) {
    if (names.pointers.contains(token->text)) refuse_use(qualifier, "before a macro that holds a '*'");
    if (!token->is_word() && !token->is("( { ##")) break;
  }
  return *token;
}

bool has_specifier(Token& qualifier, const Token& end, std::string_view word) {
  for (const Token* token = &declaration_start(qualifier); *token && token != &end; token = token->skip()) {
    if (token->is(word)) return true;
  }
  return false;
}

void refuse_mixed_declarators(const Token& qualifier, const Token& end) {
  for (const Token* token = &end; *token && !token->is("; { } ) ]") && !token->is(placing);
       token = token->skip()) {
    // In a macro, a list of parameters looks like this too, but goes on with a type.
    const bool variable = token->next->is_word() && token->next->next->is("[ , ; =");
    if (token->is(",") && (starts_pointer(end) ? variable : starts_pointer(*token->next))) {
      refuse_use(qualifier, "on pointers and other variables in one declaration");
    }
  }
}

void translate_qualifier(Token& qualifier, const Names& names) {
  const Token* before = qualifier.previous;
  if (before->is("*") || (before->is("const volatile restrict") && before->previous->is("*"))) {
    refuse_use(qualifier, "after a '*'");
  }
  const Token& end = end_of_specifiers(qualifier, names);
  const bool in_parentheses = qualifier.parent->is("(");
  const bool in_argument = in_parentheses && names.function_macros.contains(qualifier.parent->previous->text);
  const bool pointer = starts_pointer(end) || (in_parentheses && !in_argument && end.is("["));
  if (!in_parentheses) refuse_mixed_declarators(qualifier, end);

  if (qualifier.is("__constant constant")) {
    const bool is_const = has_specifier(qualifier, end, "const");
    if (!pointer && !*qualifier.parent && !qualifier.in_macro && !has_specifier(qualifier, end, "typedef")) {
      qualifier.cuda = is_const ? "__constant__" : "__constant__ const";
    } else if (is_const) {
      qualifier.erase();
    } else {
      qualifier.cuda = "const";
    }
  } else if (pointer) {
    qualifier.erase();
  } else if (in_parentheses || !end.is("[ , ;") || has_specifier(qualifier, end, "typedef")) {
    refuse_use(qualifier, "here: write it in the declaration of the variable or pointer itself");
  } else {
    qualifier.cuda = "__shared__";
  }
}

/// C++ computes one constant from another only if that is an integer or `constexpr`.
void fold_derived_constants(Unit& unit, const Names& names) {
  std::unordered_map<std::string, Token*> qualifier_of;
  Token* qualifier = nullptr;
  bool in_value = false;
  for (Token* token : unit.code) {
    if (token->cuda.starts_with("__constant__") && token->is(placing)) {
      qualifier = token;
      in_value = false;
    }
    if (qualifier == nullptr || token->item != qualifier->item) continue;
    if (!*token->parent && token->is("= ,")) in_value = token->is("=");
    if (!token->is_word()) continue;
    if (!in_value && token->next->is("= [")) qualifier_of[token->text] = qualifier;
    const auto used = qualifier_of.find(token->text);
    if (in_value && used != qualifier_of.end() &&
        !has_specifier(*used->second, end_of_specifiers(*used->second, names), "int uint")) {
      used->second->cuda = "__constant__ constexpr";
    }
  }
}

}  // namespace

void translate_address_spaces(Unit& unit, const Names& names) {
  for (Token* token : unit.code) {
    if (token->parameter || token->pasted()) continue;
    if (token->is("__global global __private private")) token->erase();
    if (token->is(placing)) translate_qualifier(*token, names);
  }
  fold_derived_constants(unit, names);
}

}  // namespace flopsmith::translate
