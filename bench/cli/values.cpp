#include "bench/cli/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <cmath>
#include <optional>

#include "results/error.hpp"
#include "results/text.hpp"

namespace flopsmith::cli {
namespace {

constexpr const char* commas_and_spaces = ", \t\r\n";

std::optional<double> number_in(const std::string& word) {
  const std::string text = boost::trim_copy(word);
  const char* const begin = text.data() + (text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
  const char* const end = text.data() + text.size();
  double number = 0;
  const auto result = std::from_chars(begin, end, number);
  if (result.ec != std::errc{} || result.ptr != end || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::vector<std::string> split(const Values& values, const char* separators) {
  std::vector<std::string> items;
  for (const std::string& word : values.words) {
    std::vector<std::string> parts;
    for (std::string& part : boost::split(parts, word, boost::is_any_of(separators))) {
      boost::trim(part);
      if (!part.empty()) add_once(items, part);
    }
  }
  if (items.empty()) values.refuse("at least one value", values.text());
  return items;
}

}  // namespace

void Values::refuse(std::string_view expected, std::string_view word) const {
  throw InputError(fmt::format("{} takes {}, not '{}'", option, expected, shortened(word, 60)));
}

std::int64_t Values::whole_number(std::int64_t least, std::int64_t most) const {
  const auto number = number_in(text());
  if (!number || *number != std::trunc(*number) || *number < static_cast<double>(least) ||
      *number > static_cast<double>(most)) {
    refuse(fmt::format("a whole number from {} to {}", least, most), text());
  }
  return static_cast<std::int64_t>(*number);
}

double Values::finite_number() const {
  const auto number = number_in(text());
  if (!number) refuse("a finite number, such as 1.5", text());
  return *number;
}

double Values::seconds() const {
  constexpr int most = 1'000'000;
  const auto number = number_in(text());
  if (!number || *number <= 0 || *number > most) {
    refuse(fmt::format("a number of seconds, above 0 and at most {}", most), text());
  }
  return *number;
}

std::string Values::choice(const std::vector<std::string>& valid) const {
  const std::string word = boost::trim_copy(text());
  const auto found =
      std::ranges::find_if(valid, [&](const auto& name) { return boost::iequals(name, word); });
  if (found == valid.end()) refuse(fmt::format("one of {}", fmt::join(valid, ", ")), word);
  return *found;
}

std::vector<std::string> Values::items() const { return split(*this, ","); }

std::vector<std::string> Values::choices(const std::vector<std::string>& valid) const {
  std::vector<std::string> chosen;
  for (const std::string& item : split(*this, commas_and_spaces)) {
    add_once(chosen, Values{option, {item}}.choice(valid));
  }
  return chosen;
}

std::vector<int> Values::whole_numbers(int least, int most) const {
  std::vector<int> numbers;
  for (const std::string& item : split(*this, commas_and_spaces)) {
    add_once(numbers, static_cast<int>(Values{option, {item}}.whole_number(least, most)));
  }
  return numbers;
}

}  // namespace flopsmith::cli
