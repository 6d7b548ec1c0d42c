#include "bench/own/compiler_log.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <iomanip>
#include <map>
#include <sstream>
#include <vector>

#include "results/text.hpp"

namespace flopsmith::own {
namespace {

struct Place {
  std::string file;
  long line = 0;
};

/// What the `#line` directives say, by the line of the text that follows each.
std::map<long, Place> places_in(const std::string& source) {
  std::map<long, Place> places{{0, {"-D", 0}}};
  std::istringstream lines(source);
  long number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    if (!line.starts_with("#line ")) continue;
    Place place = places.rbegin()->second;
    std::istringstream(line.substr(line.find(' '))) >> place.line >> std::quoted(place.file);
    places[number + 1] = place;
  }
  return places;
}

/// NVIDIA's OpenCL ignores `#line`, and counts the lines of the whole text.
std::string relocated(const std::string& line, const std::map<long, Place>& places) {
  constexpr std::string_view whole_text = "<kernel>:";
  if (!line.starts_with(whole_text)) return line;
  long number = 0;
  const auto [rest, error] = std::from_chars(&line[whole_text.size()], line.data() + line.size(), number);
  if (error != std::errc{} || number < 0) return line;
  const auto& [start, place] = *std::prev(places.upper_bound(number));
  return fmt::format("{}:{}{}", place.file, place.line + number - start, rest);
}

}  // namespace

std::string log_for_user(const std::string& log, const std::string& source) {
  constexpr std::size_t most_lines = 1000;
  const std::map<long, Place> places = places_in(source);
  std::vector<std::string> kept;
  std::istringstream lines(printable_lines(log));
  for (std::string line; kept.size() < most_lines && std::getline(lines, line);) {
    boost::trim_right(line);
    const bool points =
        line.find('^') != std::string::npos && line.find_first_not_of("^~| \t") == std::string::npos;
    if (points && !kept.empty()) kept.pop_back();
    if (!points && !line.empty()) kept.push_back(relocated(line, places));
  }
  return fmt::format("{}", fmt::join(kept, "\n"));
}

}  // namespace flopsmith::own
