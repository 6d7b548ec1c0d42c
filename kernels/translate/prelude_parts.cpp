#include "kernels/translate/prelude_parts.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <map>
#include <string_view>

namespace flopsmith::translate {
namespace {

using Strings = std::vector<std::string>;

// Each file may use those before it.
// clang-format off
constexpr std::string_view prelude =
#include "kernels/translate/prelude/basics.cuh.inc"
#include "kernels/translate/prelude/constants.cuh.inc"
#include "kernels/translate/prelude/half.cuh.inc"
#include "kernels/translate/prelude/integer.cuh.inc"
#include "kernels/translate/prelude/math.cuh.inc"
#include "kernels/translate/prelude/relational.cuh.inc"
#include "kernels/translate/prelude/vector.cuh.inc"
#include "kernels/translate/prelude/vector_functions.cuh.inc"
#include "kernels/translate/prelude/geometry.cuh.inc"
#include "kernels/translate/prelude/conversions.cuh.inc"
#include "kernels/translate/prelude/atomics.cuh.inc"
#include "kernels/translate/prelude/work_items.cuh.inc"
#include "kernels/translate/prelude/language.cuh.inc"
    ;
// clang-format on

Strings split(std::string_view text, char separator) {
  Strings pieces;
  while (!text.empty()) {
    const auto piece = text.substr(0, text.find(separator));
    pieces.emplace_back(piece);
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
  }
  return pieces;
}

/// Writes out each `$[text]$` or `$[text|separator]$` `count` times, with `#` as a hexadecimal index.
void repeat(std::string& text, const std::string& count) {
  for (auto start = text.find("$["); start != std::string::npos; start = text.find("$[", start)) {
    const auto end = text.find("]$", start);
    const Strings pattern = split(std::string_view(text).substr(start + 2, end - start - 2), '|');
    Strings copies;
    for (int i = 0; i < std::stoi(count); ++i) {
      copies.push_back(boost::replace_all_copy(pattern[0], "#", fmt::format("{:X}", i)));
    }
    text.replace(start, end + 2 - start,
                 fmt::to_string(fmt::join(copies, pattern.size() > 1 ? pattern[1] : ", ")));
  }
}

/// `choices` holds the word, and then what each pair of braces in its pattern stood for.
std::string substitute(std::string text, const Strings& choices) {
  for (std::size_t i = 0; i < choices.size(); ++i) {
    const std::string& choice = choices[i];
    boost::replace_all(text, fmt::format("${}", i), choice);
    boost::replace_all(text, fmt::format("@{}", i),
                       choice == "char"   ? "signed char"
                       : choice == "long" ? "long long"
                                          : choice);
  }
  repeat(text, choices.back());
  return text;
}

class Reader {
 public:
  std::vector<Part> run() {
    for (const std::string& line : split(prelude, '\n')) {
      const std::string marker = line.substr(0, 3);
      const Strings words = split(std::string_view(line).substr(std::min<std::size_t>(4, line.size())), ' ');
      if (marker == "//=") {
        for (auto word = words.begin() + 1; word != words.end(); ++word) {
          for (const Strings& choices : expand(*word)) lists_[words[0]].push_back(choices[0]);
        }
      } else if (marker == "//?") {
        finish_section();
        condition_ = words.empty() ? "" : words[0];
      } else if (marker == "//@") {
        if (!text_.empty()) finish_section();
        patterns_.insert(patterns_.end(), words.begin(), words.end());
      } else if (marker == "//+") {
        needs_ = words;
      } else if (marker != "//!" && !line.empty()) {
        text_ += line + '\n';
      }
    }
    finish_section();
    return std::move(parts_);
  }

 private:
  void finish_section() {
    for (const std::string& pattern : patterns_) {
      for (const Strings& choices : expand(pattern)) {
        Part& part = parts_.emplace_back(Part{choices[0], condition_, substitute(text_, choices)});
        for (const std::string& need : needs_) part.needs.push_back(substitute(need, choices));
      }
    }
    patterns_.clear();
    needs_.clear();
    text_.clear();
  }

  /// Each way to choose among the alternatives in braces, as `substitute` takes it.
  [[nodiscard]] std::vector<Strings> expand(const std::string& pattern) const {
    const auto open = pattern.find('{');
    if (open == std::string::npos) return {{pattern.substr(0, pattern.find('\\'))}};
    const auto close = pattern.find('}');
    const std::string inside = pattern.substr(open + 1, close - open - 1);
    std::vector<Strings> ways;
    for (const std::string& choice : lists_.contains(inside) ? lists_.at(inside) : split(inside, ',')) {
      for (Strings& rest : expand(std::string(pattern).replace(open, close + 1 - open, choice))) {
        rest.insert(rest.begin() + 1, choice);
        ways.push_back(std::move(rest));
      }
    }
    return ways;
  }

  std::vector<Part> parts_;
  std::map<std::string, Strings> lists_;
  std::string condition_;
  Strings patterns_;
  Strings needs_;
  std::string text_;
};

}  // namespace

const std::vector<Part>& prelude_parts() {
  static const std::vector<Part> parts = Reader().run();
  return parts;
}

}  // namespace flopsmith::translate
