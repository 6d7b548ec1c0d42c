#pragma once

#include "kernels/translate/token.hpp"

namespace flopsmith::translate {

/// The truth of an `#if` whose macros and `defined` have been replaced. Any other name is 0.
bool evaluate_condition(const Tokens& expression, int line);

}  // namespace flopsmith::translate
