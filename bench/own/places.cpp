#include "bench/own/places.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace flopsmith::own {

Places::Places(const std::string& source) {
  std::istringstream lines(source);
  long number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    if (!line.starts_with("#line ")) continue;
    Place place = starts_.rbegin()->second;
    std::istringstream(line.substr(line.find(' '))) >> place.line >> std::quoted(place.file);
    starts_[number + 1] = place;
  }
}

std::string Places::of(long line) const {
  const auto& [start, place] = *std::prev(starts_.upper_bound(std::max(line, 1L)));
  return fmt::format("{}:{}", place.file, place.line + line - start);
}

}  // namespace flopsmith::own
