#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "results/device_info.hpp"

namespace flopsmith {

/// Only this much of a name is read. Real ones are under half of it, and std::regex recurses on its input.
constexpr std::size_t max_name_bytes = 200;

/// The runs of ASCII letters and digits, in lower case and one space apart, without "(R)" and "(TM)".
std::string words_of(std::string_view name);

/// The words of the device's name, then those of its board.
std::string words_of(const DeviceInfo& device);

/// Whether the words of `phrase` stand in a row in `words`. After a final '*' the last word may go on.
bool has_phrase(std::string_view words, std::string_view phrase);

/// PoCL puts its own words before a processor's name. A space takes their place.
std::string without_pocl_prefix(const std::string& name);

}  // namespace flopsmith
