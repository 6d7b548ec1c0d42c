#include "results/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>
#include <cmath>

namespace flopsmith {
namespace {

namespace utf = boost::locale::utf;

struct Character {
  std::string_view bytes;
  utf::code_point code;
};

/// Removes one character from the front of `text`, or one byte where that is not UTF-8.
Character take_character(std::string_view& text) {
  const char* end = text.data();
  const auto code = utf::utf_traits<char>::decode(end, text.data() + text.size());
  const auto size = utf::is_valid_codepoint(code) ? static_cast<std::size_t>(end - text.data()) : 1;
  const Character character{text.substr(0, size), code};
  text.remove_prefix(size);
  return character;
}

bool is_shown(utf::code_point code) {
  const bool control = code < 0x20 || (code >= 0x7F && code <= 0x9F);
  const bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return utf::is_valid_codepoint(code) && !control && !reorders;
}

std::string_view start_within(std::string_view text, std::size_t columns) {
  std::size_t used = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t size = text.size() - rest.size();
    used += display_width(take_character(rest).bytes);
    if (used > columns) return text.substr(0, size);
  }
  return text;
}

}  // namespace

std::string printable_lines(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto [bytes, code] = take_character(text);
    if (code == '\r') {
      if (!text.starts_with('\n')) result += '\n';
    } else {
      result += is_shown(code) || code == '\n' || code == '\t' ? bytes : "\uFFFD";
    }
  }
  return result;
}

std::string printable(std::string_view text) {
  std::string result = printable_lines(text);
  std::ranges::replace(result, '\n', ' ');
  std::ranges::replace(result, '\t', ' ');
  return result;
}

std::size_t display_width(std::string_view text) {
  // fmt knows which characters are wide, and shows it by how much it pads.
  const std::size_t field = text.size() + 1;
  return field - (fmt::formatted_size("{:<{}}", text, field) - text.size());
}

std::string shortened(std::string_view text, std::size_t columns) {
  std::string whole = printable(text);
  if (start_within(whole, columns).size() == whole.size()) return whole;
  const std::string dots(std::min<std::size_t>(columns, 3), '.');
  return std::string(start_within(whole, columns - dots.size())) + dots;
}

std::string wrapped(std::string_view lead, std::string_view text, std::size_t columns) {
  const std::string whole = printable(text);
  const std::size_t indent = display_width(lead);
  const std::size_t room = std::max(columns, indent + 2) - indent;  // Any one character fits in two.
  std::string result(lead);
  for (std::string_view rest = whole;; result.append(indent, ' ')) {
    std::string_view line = start_within(rest, room);
    if (line.size() < rest.size()) line = line.substr(0, rest.substr(0, line.size() + 1).rfind(' '));
    rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(' ', line.size())));
    result += line;
    result.erase(result.find_last_not_of(' ') + 1);
    result += '\n';
    if (rest.empty()) return result;
  }
}

std::string significant(double value, int digits) {
  const double size = std::abs(value);
  if (!(size >= 1e-6 && size < 1e12)) return fmt::format("{:.{}g}", value, digits);
  const int whole_digits = static_cast<int>(std::floor(std::log10(size))) + 1;
  return fmt::format("{:.{}f}", value, std::max(0, digits - whole_digits));
}

std::string byte_size(std::uint64_t bytes) {
  constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB"};
  auto value = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; value >= 1024 && unit + 1 < units.size(); ++unit) value /= 1024;
  return fmt::format("{:.{}f} {}", value, value == std::floor(value) ? 0 : 1, units.at(unit));
}

}  // namespace flopsmith
