#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "kernels/translate/token.hpp"

namespace flopsmith::translate {

/// The macros that are defined at one point of a source.
class Macros {
 public:
  /// `line` is a whole `#define`.
  void define(std::span<const Token> line);
  void undefine(const std::string& name) { definitions_.erase(name); }
  [[nodiscard]] bool has(const std::string& name) const { return definitions_.contains(name); }

  /// What a macro gives stands on the line of its call. Its arguments keep their own lines.
  Tokens expand(Tokens text);

 private:
  struct Definition {
    Tokens body;
    std::unordered_map<std::string, std::size_t> parameters;
    bool takes_arguments = false;
    bool variadic = false;
    bool expanding = false;
  };

  Token take(Tokens& pending);
  std::vector<Tokens> take_arguments(const Token& name, const Definition& macro, Tokens& pending);
  Tokens substitute(const Token& name, const Definition& macro, const std::vector<Tokens>& arguments);
  void charge(const Token& token, int line);
  void descend(int line);

  std::unordered_map<std::string, Definition> definitions_;
  std::size_t work_ = 0;
  int depth_ = 0;
};

}  // namespace flopsmith::translate
