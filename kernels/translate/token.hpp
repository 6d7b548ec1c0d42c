#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace flopsmith::translate {

using Words = std::unordered_set<std::string>;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$';
}

/// Whether `word` is in a list that has one space between its entries.
bool listed(std::string_view word, std::string_view list);

/// Of brackets, macros and conditions.
constexpr int max_depth = 256;

/// An invalid token is refused only if it is compiled. Its `cuda` holds the reason.
enum class Kind { none, word, number, quoted, punctuation, invalid };

struct Token {
  Kind kind = Kind::none;
  std::string text;   ///< As written. Every pass reads this.
  std::string cuda;   ///< What is printed in its place.
  std::string space;  ///< The white space and comments before it.
  int line = 0;
  bool starts_line = false;

  // The code outside directives is one chain, and each macro body is another. A link that leads nowhere
  // points at a token of Kind::none, whose own links lead to itself.
  Token* previous = nullptr;
  Token* next = nullptr;
  Token* partner = nullptr;  ///< The matching bracket.
  Token* parent = nullptr;   ///< The opening bracket around it.

  int item = 0;            ///< Which declaration or function of the file it belongs to.
  int branch = 0;          ///< Which branch of which `#if` it stands in.
  bool guarded = false;    ///< Under an `#if` that tells CUDA from OpenCL.
  bool in_macro = false;   ///< In a macro's body.
  bool parameter = false;  ///< Names a parameter of that macro.
  bool spent = false;      ///< Names a macro within that macro's own expansion, and so is never expanded.
  bool vector = false;     ///< Ends an operand that may be a vector, or point at one.

  explicit operator bool() const { return kind != Kind::none; }
  [[nodiscard]] bool is(std::string_view list) const { return listed(text, list); }
  [[nodiscard]] bool is_word() const { return kind == Kind::word; }
  [[nodiscard]] bool opens() const { return is("( [ {"); }
  [[nodiscard]] bool pasted() const { return previous->is("##") || next->is("##"); }
  /// The next token, past everything that this one opens.
  [[nodiscard]] Token* skip() const { return opens() ? partner->next : next; }
  /// Prints nothing for it, and closes the gap.
  void erase();
};

using Tokens = std::vector<Token>;

/// From `first` up to but not including `end`.
struct Range {
  Token* first = nullptr;
  Token* end = nullptr;
};

/// What stands between the commas inside a bracket.
std::vector<Range> split_list(const Token& open);

/// Erases the tokens from `first` to `last`, both included.
void erase(Token& first, const Token& last);

/// The translated tokens from `first` up to `end`, on one line.
std::string spell(const Token* first, const Token* end);

struct Refusal : std::runtime_error {
  Refusal(int at, std::string_view reason) : std::runtime_error(std::string(reason)), line(at) {}
  int line;  ///< Of the text, whatever its `#line` directives say.
};

[[noreturn]] void refuse(int line, std::string_view reason);

/// Unlinked tokens. The last is of Kind::none, and holds the space at the end of the text.
Tokens tokenize(std::string_view text);

}  // namespace flopsmith::translate
