#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/own/element.hpp"
#include "bench/own/preprocessor.hpp"

// Arithmetic on real numbers that may name macros. Everything here throws InputError.
namespace flopsmith::own {

/// The trimmed items between separators outside parentheses.
std::vector<std::string> split_outside_parentheses(std::string_view text, char separator);

/// Exact for a plain integer of up to 64 bits, and else as precise as a double.
Number evaluate(const std::string& text, const Macros& macros);

/// A whole number from 1 to 2^48.
std::size_t evaluate_count(const std::string& text, const Macros& macros);

/// The expression as a function of `index`, or nothing if it does not name that.
std::function<double(double)> function_of_index(const std::string& text, const Macros& macros);

}  // namespace flopsmith::own
