#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "kernels/translate/unit.hpp"

namespace flopsmith::translate {

/// What the source's names may stand for, under any branch of its conditions. Scopes are not told apart.
struct Names {
  explicit Names(const Unit& unit);

  Words all;  ///< The text of every token.
  Words macros;
  Words function_macros;
  Words fields;           ///< Words inside a struct or union.
  Words booleans;         ///< `true`, and variables declared `bool`.
  Words vectors;          ///< Vector types, with their typedefs and macros.
  Words vector_holders;   ///< Those, and the types of pointers to them and arrays of them.
  Words void_pointers;    ///< `void`, and typedefs that are made with it.
  Words plain_variables;  ///< Declared as numbers and never called, as in `int step`: no built-in is meant.
  Words lists;            ///< Macros that may expand to several values.
  Words wrapped;          ///< Macros that are one pair of parentheses, as a cast is.
  Words tuples;           ///< Those of them with a comma inside.
  Words pointers;         ///< Macros that may end a type in `*`.
  Words locals;           ///< Typedefs and macros that hold `__local`.
  Words small_numbers;    ///< Macros that are always a number below 32.
};

constexpr std::string_view qualifiers =
    "const volatile restrict __restrict __global global __local local __constant constant __private private";
constexpr std::string_view assignments = "= += -= *= /= %= &= |= ^= <<= >>=";

constexpr std::size_t max_width = 16;

/// 4 for "float4", and 0 for what is not a built-in vector type.
int vector_width(std::string_view word);

/// The lanes that a name such as "zyx" or "s01EF" selects; none for any other name.
std::vector<std::size_t> lanes_of(std::string_view name);

/// Whether `name` selects components. One that is also a struct's field does so only after a vector.
bool is_swizzle(const Token& name, const Names& names);

/// A decimal number below 32, which as a shift count needs no mask.
bool is_small_number(const Token& token);

/// Whether `open` starts the body after one of `keywords`, as in `struct tag {`.
bool opens_body_of(const Token& open, std::string_view keywords);

/// No declaration has this many words before its name. Scans stop there, which keeps the time linear.
constexpr int max_specifiers = 64;

const Token& past_qualifiers(const Token& first);

/// The first of the words, stars and attributes that lead up to `token`.
Token& declaration_start(Token& token);

}  // namespace flopsmith::translate
