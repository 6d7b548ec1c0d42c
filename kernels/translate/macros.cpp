#include "kernels/translate/macros.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "kernels/translate/directives.hpp"

namespace flopsmith::translate {
namespace {

/// Counts each token that expansion copies as 1, and 1 more for each 16 of its bytes.
constexpr std::size_t max_work = 1'000'000;

Token stringized(const Tokens& argument, Token hash) {
  std::string text = "\"";
  for (const Token& token : argument) {
    if (text.size() > 1 && !token.space.empty()) text += ' ';
    for (const char c : token.text) {
      if (token.kind == Kind::quoted && (c == '"' || c == '\\')) text += '\\';
      text += c;
    }
  }
  hash.kind = Kind::quoted;
  hash.cuda = hash.text = text + '"';
  return hash;
}

void paste(Token& left, const Token& right, int line) {
  Tokens joined = tokenize(left.text + right.text);
  if (joined.size() != 2 || joined[0].kind == Kind::invalid) {
    refuse(line, "'##' does not give one valid token here");
  }
  left.kind = joined[0].kind;
  left.cuda = left.text = joined[0].text;
  left.spent = false;
}

}  // namespace

void Macros::define(std::span<const Token> line) {
  const MacroHead head = read_macro_head(line);
  Definition macro{.takes_arguments = head.takes_arguments, .variadic = head.variadic};
  for (const std::string& name : head.parameters) macro.parameters.emplace(name, macro.parameters.size());
  for (const Token& token : line.subspan(head.length)) {
    macro.body.emplace_back(token).space = token.space.empty() ? "" : " ";
  }
  if (!macro.body.empty() && (macro.body.front().is("##") || macro.body.back().is("##"))) {
    refuse(line[0].line, "'##' needs a token on each side");
  }
  definitions_[line[2].text] = std::move(macro);
}

// `pending` holds what is left to read, last token first. One of Kind::none marks where a macro's text ends.
Tokens Macros::expand(Tokens text) {
  Tokens pending = std::move(text);
  std::ranges::reverse(pending);
  Tokens result;
  while (Token token = take(pending)) {
    const auto found = token.spent ? definitions_.end() : definitions_.find(token.text);
    const auto is_call = [&] {
      const auto next =
          std::find_if(pending.rbegin(), pending.rend(), [](const Token& t) { return bool(t); });
      return next != pending.rend() && next->is("(");
    };
    if (found == definitions_.end() || (found->second.takes_arguments && !is_call())) {
      result.push_back(std::move(token));
      continue;
    }
    Definition& macro = found->second;
    const auto arguments =
        macro.takes_arguments ? take_arguments(token, macro, pending) : std::vector<Tokens>();
    descend(token.line);
    Tokens given = substitute(token, macro, arguments);
    if (!given.empty()) given[0].space = token.space;
    macro.expanding = true;
    pending.push_back({.text = token.text});
    std::move(given.rbegin(), given.rend(), std::back_inserter(pending));
  }
  return result;
}

Token Macros::take(Tokens& pending) {
  for (; !pending.empty() && !pending.back(); pending.pop_back(), --depth_) {
    definitions_.at(pending.back().text).expanding = false;
  }
  if (pending.empty()) return {};
  Token token = std::move(pending.back());
  pending.pop_back();
  const auto found = definitions_.find(token.text);
  token.spent |= found != definitions_.end() && found->second.expanding;
  return token;
}

std::vector<Tokens> Macros::take_arguments(const Token& name, const Definition& macro, Tokens& pending) {
  const std::size_t wanted = macro.parameters.size();
  std::vector<Tokens> arguments(1);
  take(pending);
  for (int open = 1;;) {
    Token token = take(pending);
    if (!token) refuse(name.line, fmt::format("the call of the macro '{}' does not end", name.text));
    charge(token, name.line);
    open += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    if (open == 0) break;
    if (open == 1 && token.is(",") && !(macro.variadic && arguments.size() == wanted)) {
      arguments.emplace_back();
    } else {
      token.space = token.space.empty() ? "" : " ";
      arguments.back().push_back(std::move(token));
    }
  }
  if (wanted == 0 && arguments.size() == 1 && arguments[0].empty()) arguments.clear();
  if (macro.variadic && arguments.size() + 1 == wanted) arguments.emplace_back();
  if (arguments.size() != wanted) {
    refuse(name.line,
           fmt::format("the macro '{}' takes {} arguments, not {}", name.text, wanted, arguments.size()));
  }
  return arguments;
}

Tokens Macros::substitute(const Token& name, const Definition& macro, const std::vector<Tokens>& arguments) {
  const Tokens& body = macro.body;
  std::vector<std::optional<Tokens>> expanded(arguments.size());
  Tokens result;
  std::size_t operand = 0;  // Where the left side of a `##` starts in the result.
  for (std::size_t i = 0; i < body.size(); ++i) {
    charge(body[i], name.line);
    if (body[i].is("##")) continue;
    const bool pastes = i > 0 && body[i - 1].is("##");
    Tokens piece{body[i]};
    piece[0].line = name.line;
    piece[0].guarded |= name.guarded;
    const std::string space = body[i].space;
    const bool quotes = body[i].is("#") && i + 1 < body.size() && macro.parameters.contains(body[i + 1].text);
    const auto parameter = macro.parameters.find(body[quotes ? ++i : i].text);
    if (parameter != macro.parameters.end()) {
      const std::size_t n = parameter->second;
      const bool as_written = quotes || pastes || (i + 1 < body.size() && body[i + 1].is("##"));
      if (!as_written && !expanded[n]) expanded[n] = expand(arguments[n]);
      const Tokens& argument = as_written ? arguments[n] : *expanded[n];
      for (const Token& token : argument) charge(token, name.line);
      piece = quotes ? Tokens{stringized(argument, piece[0])} : argument;
      if (!piece.empty()) piece[0].space = space;
    }
    auto first = piece.begin();
    if (!pastes) {
      operand = result.size();
    } else if (operand < result.size() && result.back().is(",") && macro.variadic) {
      if (piece.empty()) result.pop_back();  // `, ##__VA_ARGS__` drops its comma when there are none.
    } else if (operand < result.size() && !piece.empty()) {
      paste(result.back(), *first++, name.line);
      charge(result.back(), name.line);
    }
    std::move(first, piece.end(), std::back_inserter(result));
  }
  return result;
}

void Macros::charge(const Token& token, int line) {
  work_ += 1 + token.text.size() / 16;
  if (work_ > max_work) refuse(line, fmt::format("macros expand to more than {} tokens", max_work));
}

void Macros::descend(int line) {
  if (++depth_ > max_depth) refuse(line, fmt::format("macros nest deeper than {}", max_depth));
}

}  // namespace flopsmith::translate
