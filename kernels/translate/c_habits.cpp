#include <algorithm>

#include "kernels/translate/declarations.hpp"
#include "kernels/translate/passes.hpp"
#include "kernels/translate/prelude.hpp"

// What C99 allows and NVRTC's C++ does not. Code that only CUDA sees is C++ already.
namespace flopsmith::translate {
namespace {

/// `{.b = 1, .a = x}` becomes a value that sets those fields of whichever struct it is converted to.
void translate_designators(Token& open, Unit& unit) {
  const auto items = split_list(open);
  if (std::ranges::none_of(items, [](Range item) { return item.first->is(". ["); })) return;
  for (const Range item : items) {
    if (item.first == open.partner) continue;
    Token* equals = item.first;
    while (*equals && equals != item.end && !equals->is("=")) equals = equals->skip();
    if (item.first->is("["))
      refuse(item.first->line, "'[index] =' is not supported: list the elements in order");
    if (!item.first->is(".") || !equals->is("=")) {
      refuse(item.first->line, "an initialiser must name all its fields, as in '.name = value', or none");
    }
    item.first->cuda = "opencl_set(opencl_struct.";
    equals->cuda = ",";
    item.end->cuda = ");";
  }
  const Token* outermost = &open;
  while (*outermost->parent) outermost = outermost->parent;
  const bool in_function = outermost->previous->is(")") && !outermost->previous->partner->previous->is("=");
  open.cuda =
      in_function ? "opencl_fields([&](auto& opencl_struct) { " : "opencl_fields([](auto& opencl_struct) { ";
  open.partner->cuda = items.back().first == open.partner ? "})" : "); })";
  unit.needs.insert({"opencl_fields", "opencl_set"});
}

bool is_compound_literal(const Token& open) {
  const Token& before = *open.previous;
  return open.is("(") && open.next->is_word() && open.partner->next->is("{") &&
         (before.is("return") || (before.kind == Kind::punctuation && !before.is(") ] ##")));
}

/// The result of `(T){...}` is a temporary in C++, which does not live as long as C's.
void translate_compound_literal(Token& open, Unit& unit) {
  const Token& before = *open.previous;
  if (open.partner->previous->is("]") || (before.is("&") && before.previous->is("= ( , ? : { return"))) {
    refuse(open.line,
           "a compound literal that is an array, or whose address is taken, is not supported: name it");
  }
  open.cuda = before.is_word() && open.space.empty() ? " opencl_type<" : "opencl_type<";
  open.partner->cuda = ">";
  unit.needs.insert("opencl_type");
  Token& list = *open.partner->next;
  translate_designators(list, unit);
  if (list.cuda == list.text) return;
  list.cuda.insert(0, "(");
  list.partner->cuda += ")";
}

bool is_void_cast(const Token& open) {
  const Token& type = past_qualifiers(*open.next);
  return open.is("(") && type.is("void") && type.next->is("*");
}

/// Whether a value that starts here is converted as if by assignment.
bool is_assigned(const Token& first) {
  const Token& callee = *first.parent->previous;
  const bool in_call = first.parent->is("(") && callee.is_word() &&
                       !callee.is("if for while switch sizeof return else do") && !in_prelude(callee.text);
  return first.previous->is("= return") || (in_call && first.previous->is("( ,"));
}

}  // namespace

void translate_initializers(Unit& unit) {
  for (Token* token : unit.code) {
    if (token->guarded || !token->opens() || !*token->partner) continue;
    if (is_compound_literal(*token)) translate_compound_literal(*token, unit);
    if (token->cuda == "{" && token->previous->is("= , {") && !token->next->is_word())
      translate_designators(*token, unit);
  }
}

// In C an enumeration is an integer type like any other: it takes any number, and `++`.
void translate_enums(Unit& unit) {
  for (Token* token : unit.code) {
    if (!token->is("enum") || token->guarded) continue;
    const Token& body = token->next->is_word() ? *token->next->next : *token->next;
    if (!body.is("{")) {
      if (!token->next->is_word() || token->next->is("__attribute__")) continue;
      token->erase();
      token->next->cuda = "int";
    } else if (*body.partner && !body.skip()->is("; __attribute__") &&
               (token->previous->is("typedef") || !token->previous->is_word())) {
      body.partner->cuda += token->previous->is("typedef") ? "; typedef int " : "; int ";
      if (token->previous->is("typedef")) token->previous->erase();
    }
  }
}

// `opencl_pointer` leaves all but a `void*` as it is, so a name may be taken for one wrongly.
void translate_void_pointers(Unit& unit, const Names& names) {
  const Declarations declared(unit, names.void_pointers);
  for (Token* token : unit.code) {
    if (token->guarded || !is_assigned(*token) || declared.declares(*token)) continue;
    const Token* field = token;
    for (int step = 0; step < max_specifiers && field->next->is(". ->"); ++step) field = field->next->next;
    if (!is_void_cast(*token) && !(field->is_word() && declared.has(*field))) continue;
    const Token* end = token;
    while (*end && !end->is(", ; ) ] } = return")) end = end->skip();
    if (!end->is(", ; )")) continue;
    token->cuda.insert(0, "opencl_pointer(");
    end->previous->cuda += ")";
    unit.needs.insert("opencl_pointer");
  }
}

}  // namespace flopsmith::translate
