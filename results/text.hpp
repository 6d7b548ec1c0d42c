#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace flopsmith {

/// One line of valid UTF-8 that a terminal shows and does not act on. Tabs and line breaks become spaces;
/// other control characters, direction overrides and invalid bytes become U+FFFD.
std::string printable(std::string_view text);

/// The same, but tabs and line feeds stay, as a compiler's log needs.
std::string printable_lines(std::string_view text);

/// The columns that printable text takes in a terminal.
std::size_t display_width(std::string_view text);

/// Printable text of at most `columns`, ending in "..." where it was cut.
std::string shortened(std::string_view text, std::size_t columns);

/// Printable lines of at most `columns`, broken at spaces where it can. The first starts with `lead`, and
/// the others line up below the text.
std::string wrapped(std::string_view lead, std::string_view text, std::size_t columns);

/// At least `digits` significant digits, with no exponent for any likely figure: "66912", "431.0", "0.01250".
std::string significant(double value, int digits);

/// Such as "48 KiB" or "79.2 GiB".
std::string byte_size(std::uint64_t bytes);

}  // namespace flopsmith
