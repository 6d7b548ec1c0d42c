#pragma once

#include <string_view>
#include <vector>

#include "results/run.hpp"

namespace flopsmith::sharing {

/// Whether the suite runs only our own kernels, and so names its rows in our own words.
bool is_shared_suite(std::string_view suite);

bool is_type(std::string_view name);

/// What may be shared of the rows of those suites. Skipped rows are left out.
std::vector<Row> cleaned_rows(const Run& run);

}  // namespace flopsmith::sharing
