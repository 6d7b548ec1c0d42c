#include "kernels/translate/passes.hpp"

namespace flopsmith::translate {
namespace {

std::string_view word(const Pragma& pragma, std::size_t index) {
  return index < pragma.tokens.size() ? std::string_view(pragma.tokens[index].text) : std::string_view();
}

void remove(const Pragma& pragma) {
  for (Token& token : pragma.tokens) {
    token.cuda.clear();
    if (token.space == " ") token.space.clear();
  }
}

void read_resident_blocks(const Pragma& pragma, Settings& settings) {
  const int line = pragma.tokens[0].line;
  if (pragma.tokens.size() < 5 || word(pragma, 3) != "resident_blocks") {
    refuse(line, "expected '#pragma flopsmith resident_blocks N', where N is a number or a macro");
  }
  std::string count = pragma.tokens[4].text;
  for (const Token& token : pragma.tokens.subspan(5)) count += ' ' + token.text;
  bool bounded = false;
  const Token* token = pragma.following;
  for (int step = 0; step < max_specifiers && !token->is("{ ;"); ++step, token = token->skip()) {
    bounded |= token->is("__attribute__") && token->next->next->next->is("reqd_work_group_size");
  }
  if (!bounded || !settings.resident_blocks.emplace(pragma.following, count).second) {
    refuse(line, "resident_blocks must stand once, just before a kernel that has reqd_work_group_size");
  }
}

/// nvcc does not expand macros in a `#pragma` line, but does in the argument of a macro.
void expand_unroll_count(const Pragma& pragma, Unit& unit) {
  remove({pragma.tokens.first(3)});
  pragma.tokens[0].cuda = "OPENCL_UNROLL(";
  pragma.tokens.back().cuda += ")";
  if (pragma.tokens[3].space == " ") pragma.tokens[3].space.clear();
  unit.needs.insert("OPENCL_UNROLL");
}

}  // namespace

Settings translate_pragmas(Unit& unit) {
  Settings settings;
  for (const Pragma& pragma : unit.pragmas) {
    if (word(pragma, 2) == "flopsmith") read_resident_blocks(pragma, settings);
    if (word(pragma, 3) == "FP_CONTRACT" && word(pragma, 4) == "OFF") settings.contract = false;
    if (listed(word(pragma, 2), "OPENCL STDC flopsmith")) remove(pragma);
    const bool plain_count = pragma.tokens.size() == 4 && pragma.tokens[3].kind == Kind::number;
    if (word(pragma, 2) == "unroll" && pragma.tokens.size() > 3 && !plain_count)
      expand_unroll_count(pragma, unit);
  }
  for (const Token* token : unit.code) {
    if (token->is("_Pragma") && token->next->next->text.find("FP_CONTRACT") != std::string::npos) {
      refuse(token->line, "FP_CONTRACT is not supported in _Pragma: use #pragma");
    }
  }
  return settings;
}

}  // namespace flopsmith::translate
