#include "results/hardware/words.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <locale>

namespace flopsmith {

std::string words_of(std::string_view name) {
  std::string text(name.substr(0, max_name_bytes));
  boost::to_lower(text, std::locale::classic());
  for (const char* mark : {"(r)", "(tm)"}) boost::replace_all(text, mark, " ");

  std::string words;
  for (const char c : text) {
    if (std::isalnum(c, std::locale::classic())) {
      words += c;
    } else if (!words.empty() && words.back() != ' ') {
      words += ' ';
    }
  }
  if (words.ends_with(' ')) words.pop_back();
  return words;
}

std::string words_of(const DeviceInfo& device) {
  const std::string board = words_of(device.board);
  return words_of(device.name) + (board.empty() ? "" : " ") + board;
}

bool has_phrase(std::string_view words, std::string_view phrase) {
  const std::string wanted = fmt::format(" {}{}", words_of(phrase), phrase.ends_with('*') ? "" : " ");
  return fmt::format(" {} ", words).find(wanted) != std::string::npos;
}

}  // namespace flopsmith
