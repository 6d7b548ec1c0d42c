#pragma once

#include <string>

#include "results/run.hpp"

namespace flopsmith {

/// RFC 4180: a header line, then a line for each row. docs/formats.md lists the columns.
std::string to_csv(const Run& run);

}  // namespace flopsmith
