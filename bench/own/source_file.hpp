#pragma once

#include <filesystem>
#include <string>

namespace flopsmith::own {

/// The file as one text that any compiler takes, and that names the user's files and lines: plain line ends,
/// no byte-order mark, and each `#include "x.h"` replaced by that file. Throws InputError.
std::string read_source(const std::filesystem::path& file);

}  // namespace flopsmith::own
