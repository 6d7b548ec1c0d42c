#pragma once

#include <optional>
#include <string>

#include "kernels/translate/token.hpp"

namespace flopsmith::translate {

/// Whether the prelude defines this type, function or constant.
bool in_prelude(const std::string& word);

/// The body of the prelude's macro of this name, if it has one.
std::optional<std::string> prelude_macro(const std::string& word);

/// The parts of the prelude that `words` call for. With "##" among them, that includes every name that could
/// be pasted together from them.
std::string prelude_for(Words words);

}  // namespace flopsmith::translate
