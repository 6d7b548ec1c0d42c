#include "kernels/translate/unit.hpp"

#include <fmt/core.h>

#include "kernels/translate/directives.hpp"

namespace flopsmith::translate {
namespace {

constexpr int max_uneven_branches = 64;

/// The growing end of a chain of tokens.
struct Chain {
  Token* last = nullptr;
  Token* open = nullptr;
  int depth = 0;

  /// A macro's body may leave brackets open, or close those of its caller.
  void append(Token& token) {
    token.previous = last;
    if (*last) last->next = &token;
    last = &token;
    if (token.is(") ] }")) {
      if (listed(open->text + token.text, "() [] {}")) {
        token.partner = open;
        open->partner = &token;
        open = open->parent;
        --depth;
      } else if (!token.in_macro) {
        refuse(token.line, fmt::format("unbalanced '{}'", token.text));
      }
    }
    token.parent = open;
    if (!token.opens()) return;
    open = &token;
    if (++depth > max_depth) refuse(token.line, fmt::format("brackets nest deeper than {}", max_depth));
  }
};

class Linker {
 public:
  explicit Linker(Unit& unit) : unit_(unit), none_(&unit.tokens.back()), code_{none_, none_} {}

  void run() {
    for (Token& token : unit_.tokens) {
      if (token.kind == Kind::invalid) refuse(token.line, token.cuda);
      token.previous = token.next = token.partner = token.parent = none_;
    }
    for (Token* token = unit_.tokens.data(); *token;) {
      if (const std::size_t length = directive_length({token, none_ + 1}); length > 0) {
        if (length > 1) read_directive({token, length});
        token += length;
        continue;
      }
      for (; placed_ < unit_.pragmas.size(); ++placed_) unit_.pragmas[placed_].following = token;
      add(*token++, code_);
    }
    if (!conditions_.empty()) refuse(conditions_.back().line, "#if without #endif");
    if (*code_.open) refuse(code_.open->line, fmt::format("unbalanced '{}'", code_.open->text));
  }

 private:
  struct Condition {
    int line = 0;
    int branch = 0;
    bool guarded = false;
    Chain before;
  };

  void add(Token& token, Chain& chain) {
    if (!conditions_.empty()) {
      token.branch = conditions_.back().branch;
      token.guarded = conditions_.back().guarded;
    }
    chain.append(token);
    unit_.code.push_back(&token);
    token.item = item_;
    if (!*token.parent && !token.in_macro && token.is("; }")) ++item_;
  }

  void read_directive(std::span<Token> line) {
    const Token& name = line[1];
    if (name.is("define")) {
      read_macro(line);
    } else if (name.is("pragma")) {
      unit_.pragmas.push_back({line, none_});
    } else if (name.is("if ifdef ifndef elif else endif")) {
      read_condition(line);
    } else if (!name.is("undef error warning line") && name.kind != Kind::number) {
      refuse(name.line, fmt::format("#{} is not supported", name.is_word() ? name.text : ""));
    }
  }

  void read_condition(std::span<Token> line) {
    const Token& name = line[1];
    if (name.is("if ifdef ifndef")) {
      conditions_.push_back({name.line, 0, !conditions_.empty() && conditions_.back().guarded, code_});
    }
    if (conditions_.empty()) refuse(name.line, fmt::format("#{} without #if", name.text));
    if (name.is("endif")) return conditions_.pop_back();
    Condition& condition = conditions_.back();
    condition.branch = ++branches_;
    condition.guarded |= tests_for_cuda(line);
    for (const Token& token : line) {
      if (token.is("__cplusplus") && !condition.guarded)
        refuse(token.line, "CUDA would take this source for C++");
    }
    // Each branch starts from the brackets that were open at the #if. Passes read a bracket once for each
    // branch that closes it, so there is a limit, past which the conditions get decided instead.
    if (code_.open != condition.before.open && ++uneven_branches_ > max_uneven_branches) {
      refuse(name.line, "too many branches leave other brackets open than they found");
    }
    code_.open = condition.before.open;
    code_.depth = condition.before.depth;
  }

  void read_macro(std::span<Token> line) {
    const MacroHead head = read_macro_head(line);
    Macro macro{&line[2], none_, head.takes_arguments};
    const auto body = line.subspan(head.length);
    const Words parameters(head.parameters.begin(), head.parameters.end());
    Chain chain{none_, none_};
    for (Token& token : body) {
      token.in_macro = true;
      token.parameter = parameters.contains(token.text);
      add(token, chain);
    }
    if (!body.empty()) macro.body = body.data();
    unit_.macros.push_back(macro);
  }

  Unit& unit_;
  Token* none_;
  Chain code_;
  std::vector<Condition> conditions_;
  int branches_ = 0;
  int uneven_branches_ = 0;
  int item_ = 0;
  std::size_t placed_ = 0;
};

}  // namespace

Unit::Unit(Tokens source) : tokens(std::move(source)) { Linker(*this).run(); }

}  // namespace flopsmith::translate
