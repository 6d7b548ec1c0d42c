#include "kernels/template.hpp"

#include <algorithm>
#include <kainjow/mustache.hpp>
#include <sstream>
#include <stdexcept>

namespace flopsmith {
namespace {

namespace mustache = kainjow::mustache;

mustache::data to_data(const TemplateValues& values);
mustache::data to_data(bool flag) { return {flag}; }
mustache::data to_data(const std::string& text) { return {text}; }

mustache::data to_data(const std::vector<TemplateValues>& items) {
  mustache::data list(mustache::data::type::list);
  for (const auto& item : items) list.push_back(to_data(item));
  return list;
}

mustache::data to_data(const TemplateValues& values) {
  mustache::data object;
  for (const auto& [name, value] : values) {
    object.set(name, std::visit([](const auto& held) { return to_data(held); }, value.get()));
  }
  return object;
}

/// The library leaves an empty line for each section that it skips, so it is not shown where lines end.
constexpr char hidden_newline = '\x1e';

/// A line that holds only a comment, or a section's start or end, loses its own end.
std::string with_hidden_newlines(std::string_view text) {
  std::string result;
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    const bool only_a_tag =
        line.starts_with("{{") && line.find_first_of("#^/!") == 2 && line.find("}}") + 2 == line.size();
    result += line;
    if (!only_a_tag && !lines.eof()) result += hidden_newline;
  }
  return result;
}

}  // namespace

std::string render(std::string_view text, const TemplateValues& values) {
  mustache::mustache parsed{with_hidden_newlines(text)};
  if (!parsed.is_valid()) throw std::logic_error("bad template: " + parsed.error_message());
  parsed.set_custom_escape([](const std::string& value) { return value; });
  std::string result = parsed.render(to_data(values));
  std::ranges::replace(result, hidden_newline, '\n');
  return result;
}

}  // namespace flopsmith
