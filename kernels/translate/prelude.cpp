#include "kernels/translate/prelude.hpp"

#include <unordered_map>

#include "kernels/translate/prelude_parts.hpp"

namespace flopsmith::translate {
namespace {

bool can_be_pasted(const std::string& word, const Words& pieces) {
  std::vector<bool> reached(word.size() + 1);
  reached[0] = true;
  for (std::size_t start = 0; start < word.size(); ++start) {
    for (std::size_t end = start + 1; reached[start] && end <= word.size(); ++end) {
      if (pieces.contains(word.substr(start, end - start))) reached[end] = true;
    }
  }
  return reached.back();
}

/// Only names count: parts such as "swizzle:2" are for the passes to ask for.
Words pasted_names(const Words& pieces) {
  Words names;
  for (const Part& part : prelude_parts()) {
    const bool is_name = part.word.find_first_of(":=<>&|+-") == std::string::npos;
    if (is_name && can_be_pasted(part.word, pieces)) names.insert(part.word);
  }
  return names;
}

}  // namespace

bool in_prelude(const std::string& word) {
  static const Words defined = [] {
    Words words;
    for (const Part& part : prelude_parts()) words.insert(part.word);
    return words;
  }();
  return defined.contains(word);
}

std::optional<std::string> prelude_macro(const std::string& word) {
  static const auto bodies = [] {
    std::unordered_map<std::string, std::string> found;
    for (const Part& part : prelude_parts()) {
      const std::string head = "#define " + part.word + " ";
      if (const auto at = part.text.find(head); at != std::string::npos) {
        const auto start = at + head.size();
        found.emplace(part.word, part.text.substr(start, part.text.find('\n', start) - start));
      }
    }
    return found;
  }();
  const auto body = bodies.find(word);
  return body == bodies.end() ? std::nullopt : std::optional(body->second);
}

std::string prelude_for(Words words) {
  if (words.contains("##")) words.merge(pasted_names(words));
  words.insert("");  // The condition of the parts that have none.

  const std::vector<Part>& parts = prelude_parts();
  std::vector<bool> chosen(parts.size());
  for (bool grew = true; grew;) {
    grew = false;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (chosen[i] || !words.contains(parts[i].word) || !words.contains(parts[i].condition)) continue;
      chosen[i] = grew = true;
      words.insert(parts[i].needs.begin(), parts[i].needs.end());
      for (const Token& token : tokenize(parts[i].text)) {
        if (token.is_word()) words.insert(token.text);
      }
    }
  }

  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (chosen[i]) text += parts[i].text;
  }
  return text;
}

}  // namespace flopsmith::translate
