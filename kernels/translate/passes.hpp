#pragma once

#include <string>
#include <unordered_map>

#include "kernels/translate/names.hpp"
#include "kernels/translate/unit.hpp"

// The steps of a translation, in the order in which they run. Each reads Token::text, writes Token::cuda,
// and throws Refusal for what it cannot carry over. None adds or removes a line.
namespace flopsmith::translate {

struct Settings {
  bool contract = true;
  /// The second launch bound, by the first token of the kernel's declaration.
  std::unordered_map<const Token*, std::string> resident_blocks;
};

void refuse_unsupported(const Unit& unit, const Names& names);
void mark_vectors(Unit& unit, const Names& names);
Settings translate_pragmas(Unit& unit);
void translate_words(Unit& unit, const Names& names);
void translate_shifts(Unit& unit, const Names& names);
void translate_address_spaces(Unit& unit, const Names& names);
void translate_literals(Unit& unit, const Names& names);
void translate_swizzles(Unit& unit, const Names& names);
void translate_attributes(Unit& unit, const Settings& settings);
void translate_enums(Unit& unit);
void translate_functions(Unit& unit, const Names& names);
// These wrap what the others have written.
void translate_initializers(Unit& unit);
void translate_conditionals(Unit& unit);
void translate_void_pointers(Unit& unit, const Names& names);

}  // namespace flopsmith::translate
