#pragma once

#include <string>
#include <unordered_set>

#include "kernels/translate/unit.hpp"

namespace flopsmith::translate {

/// The variables, fields and functions that are declared with one of some types, or as arrays of them or
/// pointers to them. A function's own names count in all its blocks, so a name may be found where another
/// hides it.
class Declarations {
 public:
  Declarations(const Unit& unit, const Words& types);

  /// `use` is a name in an expression, which after `.` or `->` is a field's.
  [[nodiscard]] bool has(const Token& use) const;
  [[nodiscard]] bool declares(const Token& name) const { return declarators_.contains(&name); }

 private:
  void read(const Token& type, const Words& types);

  Words names_;  ///< Each with its scope.
  std::unordered_set<const Token*> declarators_;
};

}  // namespace flopsmith::translate
