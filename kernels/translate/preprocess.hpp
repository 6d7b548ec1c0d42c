#pragma once

#include <set>
#include <string>

#include "kernels/translate/token.hpp"

namespace flopsmith::translate {

/// A source as the CUDA compiler would read it, if it were given no `-D`.
struct Preprocessed {
  /// On their old lines, with macros expanded. Of the directives, `#pragma`, `#line` and `#error` remain.
  Tokens tokens;
  /// Each `#define` and `#undef` that took effect, in order.
  std::vector<Tokens> definitions;
  /// Names that conditions tested and did not find.
  std::set<std::string> missed;
  /// The first line whose condition needs the value of `__CUDA_ARCH__`, which is then a guess; or 0.
  int guessed_line = 0;
};

Preprocessed preprocess(const Tokens& source);

}  // namespace flopsmith::translate
