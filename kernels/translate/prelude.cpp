#include "kernels/translate/prelude.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "kernels/translate/prelude_parts.hpp"

namespace flopsmith::translate {
namespace {

/// For each word, the positions of its parts.
using Index = std::map<std::string, std::vector<std::size_t>, std::less<>>;

const Index& index() {
  static const Index parts_of = [] {
    Index found;
    for (std::size_t i = 0; i < prelude_parts().size(); ++i) found[prelude_parts()[i].word].push_back(i);
    return found;
  }();
  return parts_of;
}

/// The names in a part's text, outside its comments.
void add_names(std::string_view text, Words& names) {
  for (std::size_t at = 0, end = 0; at < text.size(); at = std::max(end, at + 1)) {
    for (end = at; end < text.size() && (is_letter(text[end]) || is_digit(text[end]));) ++end;
    if (end > at) names.emplace(text.substr(at, end - at));
    if (text[at] == '/' && text[at + 1] == '/') end = text.find('\n', at);
  }
}

/// The prelude's names that can be put together from `pieces`. In order, each shares much with the one
/// before.
Words pasted_names(const Words& pieces) {
  Words names;
  std::string_view last;
  std::vector<bool> reached{true};  // For each length of a prefix.
  for (const auto& [word, parts] : index()) {
    // Parts such as "swizzle:2" are for the passes to ask for.
    if (word.find_first_of(":=<>&|+-") != std::string::npos) continue;
    reached.resize(static_cast<std::size_t>(std::ranges::mismatch(word, last).in1 - word.begin()) + 1);
    for (std::size_t end = reached.size(); end <= word.size(); ++end) {
      std::size_t start = 0;
      while (start < end && !(reached[start] && pieces.contains(word.substr(start, end - start)))) ++start;
      reached.push_back(start < end);
    }
    if (reached.back()) names.insert(word);
    last = word;
  }
  return names;
}

}  // namespace

bool in_prelude(const std::string& word) { return index().contains(word); }

std::optional<std::string> prelude_macro(const std::string& word) {
  if (!in_prelude(word)) return {};
  const std::string& text = prelude_parts()[index().at(word)[0]].text;
  const std::string head = "#define " + word + " ";
  if (text.find(head) == std::string::npos) return {};
  const auto start = text.find(head) + head.size();
  return text.substr(start, text.find('\n', start) - start);
}

std::string prelude_for(Words words) {
  if (words.contains("##")) words.merge(pasted_names(words));
  words.insert("");  // The condition of the parts that have none.

  const std::vector<Part>& parts = prelude_parts();
  std::set<std::size_t> chosen;
  for (std::size_t known = 0; known < words.size();) {
    known = words.size();
    Words needed;
    for (const std::string& word : words) {
      if (!in_prelude(word)) continue;
      for (const std::size_t i : index().at(word)) {
        if (!words.contains(parts[i].condition) || !chosen.insert(i).second) continue;
        needed.insert(parts[i].needs.begin(), parts[i].needs.end());
        add_names(parts[i].text, needed);
      }
    }
    words.merge(needed);
  }

  std::string text;
  for (const std::size_t i : chosen) text += parts[i].text;
  return text;
}

}  // namespace flopsmith::translate
