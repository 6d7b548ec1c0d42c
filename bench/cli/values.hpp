#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace flopsmith::cli {

/// Adds `item` unless the list has it.
template <class T>
void add_once(std::vector<T>& list, const T& item) {
  if (std::ranges::find(list, item) == list.end()) list.push_back(item);
}

/// The words that one option got. Where it takes one value and got several, the last counts. Each reading
/// throws an InputError that names the option and what it takes.
struct Values {
  std::string option;
  std::vector<std::string> words;

  [[nodiscard]] const std::string& text() const { return words.back(); }
  [[nodiscard]] std::int64_t whole_number(std::int64_t least, std::int64_t most) const;
  [[nodiscard]] double finite_number() const;
  [[nodiscard]] double seconds() const;
  /// Case does not matter, and the result is spelt as in `valid`.
  [[nodiscard]] std::string choice(const std::vector<std::string>& valid) const;

  // Lists keep their order, and drop repeats. Commas separate items; in the last two, so do spaces.
  [[nodiscard]] std::vector<std::string> items() const;
  [[nodiscard]] std::vector<std::string> choices(const std::vector<std::string>& valid) const;
  [[nodiscard]] std::vector<int> whole_numbers(int least, int most) const;

  /// "OPTION takes EXPECTED, not 'WORD'".
  [[noreturn]] void refuse(std::string_view expected, std::string_view word) const;
};

}  // namespace flopsmith::cli
