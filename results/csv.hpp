#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "results/run.hpp"

namespace flopsmith {

/// RFC 4180: a header line, then a line for each row. docs/formats.md lists the columns.
std::string to_csv(const Run& run);

/// For many runs in one file: the same columns, then `run`, `started` and `driver`.
std::string merged_csv_header();
std::string merged_csv_lines(const Run& run, std::string_view name);

/// Free text as a cell. An apostrophe in front keeps a spreadsheet from running it as a formula.
std::string csv_text(std::string_view value);

struct CsvCell {
  std::string_view column;
  std::string value;  ///< A number, or from `csv_text`.
};

/// Each with the line's end.
std::string csv_header(const std::vector<CsvCell>& cells);
std::string csv_line(const std::vector<CsvCell>& cells);

}  // namespace flopsmith
