#include "kernels/translate/preprocess.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "kernels/translate/condition.hpp"
#include "kernels/translate/directives.hpp"
#include "kernels/translate/macros.hpp"
#include "kernels/translate/prelude.hpp"

namespace flopsmith::translate {
namespace {

/// Whether two tokens that macros have brought together could be read as one.
bool may_merge(const Token& left, const Token& right) {
  if (left.is("( ) [ ] { } , ;") || right.is("( ) [ ] { } , ;")) return false;
  const bool left_sign = left.kind == Kind::punctuation;
  if (left_sign == (right.kind == Kind::punctuation)) return true;
  return left_sign ? left.is(".") && right.kind == Kind::number
                   : left.kind == Kind::number && right.text.find_first_of(".+-") == 0;
}

class Preprocessor {
 public:
  Preprocessed run(const Tokens& source) {
    for (std::span<const Token> rest(source); rest[0];) {
      const auto line = rest.first(std::max<std::size_t>(1, directive_length(rest)));
      if (directive_length(rest) > 0) {
        if (line.size() > 1) read_directive(line);
      } else if (active()) {
        code_.push_back(line[0]);
        code_.back().guarded = guarded();
      }
      rest = rest.subspan(line.size());
    }
    if (!branches_.empty()) refuse(branches_.back().line, "#if without #endif");
    flush();
    write(source.back());
    return std::move(result_);
  }

 private:
  struct Branch {
    int line = 0;
    bool active = false;
    bool decided = false;  ///< No later branch can be taken.
    bool guarded = false;
  };

  [[nodiscard]] bool active() const { return branches_.empty() || branches_.back().active; }
  [[nodiscard]] bool guarded() const { return !branches_.empty() && branches_.back().guarded; }

  void read_directive(std::span<const Token> line) {
    const Token& name = line[1];
    if (name.is("if ifdef ifndef elif else endif")) return read_condition(line);
    if (!active()) return;
    flush();
    Tokens tokens(line.begin(), line.end());
    for (Token& token : tokens) token.guarded = guarded();
    if (name.is("define undef")) result_.definitions.push_back(tokens);
    if (name.is("define")) return macros_.define(tokens);
    if (name.is("undef")) return macros_.undefine(line.back().text);
    const bool takes_macros = line.size() > 3 && line[2].is("unroll flopsmith");
    const auto kept = takes_macros ? 3 : std::ssize(tokens);
    std::for_each(tokens.begin(), tokens.begin() + kept, [this](Token& token) { write(std::move(token)); });
    for (Token& token : macros_.expand({tokens.begin() + kept, tokens.end()})) {
      token.line = line_;
      token.starts_line = false;
      token.space = token.space.empty() ? "" : " ";
      write(std::move(token));
    }
    ends_directive_ = true;
  }

  void read_condition(std::span<const Token> line) {
    const Token& name = line[1];
    if (name.is("if ifdef ifndef")) branches_.push_back({name.line, false, !active(), guarded()});
    if (branches_.empty()) refuse(name.line, fmt::format("#{} without #if", name.text));
    if (name.is("endif")) return branches_.pop_back();
    Branch& branch = branches_.back();
    branch.guarded |= tests_for_cuda(line);
    branch.active = !branch.decided && holds(name, line.subspan(2));
    branch.decided |= branch.active;
  }

  bool holds(const Token& directive, std::span<const Token> test) {
    if (directive.is("else")) return true;
    if (test.empty()) refuse(directive.line, fmt::format("#{} needs a condition", directive.text));
    if (directive.is("ifdef ifndef")) return is_defined(test[0]) == directive.is("ifdef");
    Tokens expression;
    for (const Token& token : replace_defined(macros_.expand(replace_defined(test)))) {
      if (token.is("__CUDA_ARCH__") && result_.guessed_line == 0) result_.guessed_line = directive.line;
      const auto value = token.is_word() ? predefined(token) : std::nullopt;
      const Tokens tokens = value ? tokenize(*value) : Tokens{token, {}};
      expression.insert(expression.end(), tokens.begin(), tokens.end() - 1);
    }
    return evaluate_condition(expression, directive.line);
  }

  Tokens replace_defined(std::span<const Token> test) {
    Tokens result;
    for (std::size_t i = 0; i < test.size(); ++i) {
      result.push_back(test[i]);
      const bool bare = i + 1 < test.size() && test[i + 1].is_word();
      const bool wrapped = i + 3 < test.size() && test[i + 1].is("(") && test[i + 3].is(")");
      if (!test[i].is("defined") || !(bare || wrapped)) continue;
      result.back() = {.kind = Kind::number, .text = is_defined(test[i + (bare ? 1 : 2)]) ? "1" : "0"};
      i += bare ? 1 : 3;
    }
    return result;
  }

  bool is_defined(const Token& name) { return macros_.has(name.text) || predefined(name); }

  std::optional<std::string> predefined(const Token& name) {
    if (name.is("__CUDACC__ __CUDA_ARCH__")) return name.is("__CUDACC__") ? "1" : "900";
    auto value = prelude_macro(name.text);
    if (!value && name.is_word()) result_.missed.insert(name.text);
    return value;
  }

  /// Code waits until a directive that is not a condition, so that a macro's call may span conditions.
  void flush() {
    for (Token& token : macros_.expand(std::exchange(code_, {}))) {
      if (token.is("# ##")) refuse(token.line, fmt::format("stray '{}'", token.text));
      token.starts_line = std::exchange(ends_directive_, false);
      write(std::move(token));
    }
  }

  /// Makes up for the lines of what was left out.
  void write(Token token) {
    const int own = static_cast<int>(std::ranges::count(token.space, '\n'));
    const int missing = std::max(0, token.line - line_ - own);
    token.space.insert(0, static_cast<std::size_t>(missing), '\n');
    line_ += own + missing;
    Tokens& tokens = result_.tokens;
    if (token && token.space.empty() && !tokens.empty() && may_merge(tokens.back(), token)) token.space = " ";
    tokens.push_back(std::move(token));
  }

  Macros macros_;
  std::vector<Branch> branches_;
  Tokens code_;
  Preprocessed result_;
  int line_ = 1;
  bool ends_directive_ = false;
};

}  // namespace

Preprocessed preprocess(const Tokens& source) { return Preprocessor().run(source); }

}  // namespace flopsmith::translate
