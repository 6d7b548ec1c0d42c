#pragma once

#include <string>
#include <string_view>

#include "results/settings.hpp"

namespace flopsmith {

/// "MxNxK".
std::string to_string(const Shape& shape);

/// Takes "MxNxK", also with X, the multiplication sign or spaces between the sizes, or one size for a cube.
/// A size is from 1 to 2^31 - 1. Throws InputError, naming the cause.
Shape parse_shape(std::string_view text);

}  // namespace flopsmith
