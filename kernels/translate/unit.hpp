#pragma once

#include <span>
#include <string>
#include <vector>

#include "kernels/translate/token.hpp"

namespace flopsmith::translate {

struct Macro {
  Token* name = nullptr;
  Token* body = nullptr;
  bool takes_arguments = false;
};

struct Pragma {
  std::span<Token> tokens;     ///< From the `#` on.
  Token* following = nullptr;  ///< The first code after it.
};

/// A source as linked tokens. Macros are not expanded and conditions are not evaluated.
struct Unit {
  explicit Unit(Tokens source);
  Unit(const Unit&) = delete;
  Unit& operator=(const Unit&) = delete;

  Tokens tokens;
  std::vector<Token*> code;  ///< Those outside directives and those in macro bodies.
  std::vector<Macro> macros;
  std::vector<Pragma> pragmas;
  /// Parts of the prelude that the passes ask for, beyond those that the source names.
  Words needs;
};

}  // namespace flopsmith::translate
