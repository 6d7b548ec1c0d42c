#include "results/shape.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <charconv>
#include <limits>
#include <sstream>
#include <vector>

#include "results/error.hpp"
#include "results/text.hpp"

namespace flopsmith {
namespace {

[[noreturn]] void refuse(std::string_view shape, std::string_view cause) {
  throw InputError(fmt::format("bad shape '{}': {}", shortened(shape, 60), cause));
}

std::int64_t parse_size(std::string_view shape, std::string_view word) {
  std::int32_t size = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), size);
  if (end != word.data() + word.size()) {
    refuse(shape, fmt::format("'{}' is not a whole number in plain digits", shortened(word, 30)));
  }
  if (word.starts_with('-')) refuse(shape, "a size cannot be negative");
  if (error != std::errc{}) {
    refuse(shape,
           fmt::format("a size is too large; the most is {}", std::numeric_limits<std::int32_t>::max()));
  }
  if (size == 0) refuse(shape, "a size cannot be zero");
  return size;
}

}  // namespace

std::string to_string(const Shape& shape) { return fmt::format("{}x{}x{}", shape.m, shape.n, shape.k); }

Shape parse_shape(std::string_view text) {
  std::string spaced(text);
  boost::replace_all(spaced, "\u00A0", " ");
  for (const char* times : {"x", "X", "\u00D7", "*"}) boost::replace_all(spaced, times, " * ");

  std::vector<std::int64_t> sizes;
  std::size_t signs = 0;
  std::istringstream words(spaced);
  for (std::string word; words >> word;) {
    if (word != "*") {
      sizes.push_back(parse_size(text, word));
    } else if (++signs > sizes.size()) {
      refuse(text, "a size is missing");
    }
  }
  if (signs > 0 && signs == sizes.size()) refuse(text, "a size is missing");
  if (sizes.size() == 1) return {sizes[0], sizes[0], sizes[0]};
  // With signs, a space may be a thousands separator: "4 096x512" is not three sizes.
  if (sizes.size() != 3 || signs == 1) refuse(text, "give three sizes, as in 4096x512x64, or one for a cube");
  return {sizes[0], sizes[1], sizes[2]};
}

}  // namespace flopsmith
