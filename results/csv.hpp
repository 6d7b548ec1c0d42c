#pragma once

#include <string>

#include "results/run.hpp"

namespace flopsmith {

/// RFC 4180: a header line, then a line for each row. docs/formats.md lists the columns.
std::string to_csv(const Run& run);

/// For many runs in one file: the same columns, then `run`, `started` and `driver`.
std::string merged_csv_header();
std::string merged_csv_lines(const Run& run, std::string_view name);

}  // namespace flopsmith
