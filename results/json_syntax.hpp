#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace flopsmith {

inline constexpr std::size_t max_json_depth = 32;
inline constexpr std::size_t max_json_keys = 1000;  // A key is found by walking through its object.

/// The same JSON as every parser takes it: with no byte-order mark, and no integer beyond 64 bits. Throws
/// InputError, naming the cause and the place, for text that is not JSON, repeats a key or is past a limit.
std::string plain_json(std::string_view text, std::string_view source);

}  // namespace flopsmith
