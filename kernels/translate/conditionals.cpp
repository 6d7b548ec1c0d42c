#include <fmt/core.h>

#include "kernels/translate/declarations.hpp"
#include "kernels/translate/passes.hpp"
#include "kernels/translate/prelude.hpp"

// C++ cannot overload `?:`, so a condition that may be a vector needs a call. That call takes scalars too,
// and the compiler refuses a vector that was missed, so the guess need not be exact.
namespace flopsmith::translate {
namespace {

bool holds_vector(const Token& first, const Token& end) {
  for (const Token* token = &first; *token && token != &end; token = token->skip()) {
    const Token& last = token->opens() ? *token->partner : *token;
    if (last.vector && !last.next->is(". -> [ (")) return true;
    if (token->is(") ] }")) break;
  }
  return false;
}

bool call_gives_vector(const Token& close) {
  const Token& callee = *close.partner->previous;
  const bool inside = *close.partner && holds_vector(*close.partner->next, close);
  if (!callee.is_word() || callee.is("return else do")) return inside || (callee.is(")") && callee.vector);
  if (callee.vector || !in_prelude(callee.text)) return callee.vector;
  for (const std::string_view typed : {"as_", "convert_", "vload"}) {
    if (callee.text.starts_with(typed)) return callee.text.find_first_of("123468") != std::string::npos;
  }
  return inside && !callee.is("any all dot length distance fast_length fast_distance");
}

Token& condition_start(Token& question) {
  Token* start = &question;
  while (true) {
    Token* before = start->previous;
    if (!*before || before->opens() || before->is(assignments) || before->is("; , } ? : return else do case"))
      break;
    if (before->is(") ]")) before = before->partner;
    if (!*before || before->previous->is("if for while switch")) break;
    start = before;
  }
  return *start;
}

void translate_conditional(Token& question, Unit& unit) {
  Token& start = condition_start(question);
  if (!holds_vector(start, question)) return;
  Token* colon = nullptr;
  Token* end = question.next;
  int unanswered = 1;
  for (int met = 0; *end && !end->is("; ) ] }"); end = end->skip()) {
    if (unanswered == 0 && end->is(", :")) break;
    unanswered += end->is("?") ? 1 : end->is(":") ? -1 : 0;
    if (unanswered == 0 && colon == nullptr) colon = end;
    if (end->is("?") && ++met > max_depth)
      refuse(end->line, fmt::format("'?' nests deeper than {}", max_depth));
  }
  if (colon == nullptr || !*end) return;
  start.cuda.insert(0, "opencl_choose(");
  question.cuda = ", [&] { return ";
  colon->cuda = "; }, [&] { return ";
  end->previous->cuda += "; })";
  for (Token* token : {&question, question.next, colon, colon->next}) {
    if (token->space == " ") token->space.clear();
  }
  unit.needs.insert("opencl_choose");
}

}  // namespace

void mark_vectors(Unit& unit, const Names& names) {
  const Declarations declared(unit, names.vector_holders);
  for (Token* token : unit.code) {
    if (token->is("]")) token->vector = token->partner->previous->vector;
    if (token->is(")")) token->vector = call_gives_vector(*token);
    if (!token->is_word()) continue;
    token->vector = declared.has(*token) || names.vector_holders.contains(token->text) ||
                    (is_swizzle(*token, names) && lanes_of(token->text).size() != 1);
  }
}

void translate_conditionals(Unit& unit) {
  for (Token* token : unit.code) {
    if (token->is("?")) translate_conditional(*token, unit);
  }
}

}  // namespace flopsmith::translate
