#pragma once

#include <span>

#include "bench/own/variant.hpp"
#include "bench/suites/suite.hpp"

namespace flopsmith::own {

/// Checks one variant on the device of each row, times it on them in turn, and finishes the rows.
void hold_contest(Session& session, std::span<const Row> rows, const Variant& variant, bool quick);

/// A compiler's message without the lines of source that it quotes, which do not belong in a result file.
std::string without_quoted_source(const std::string& log);

}  // namespace flopsmith::own
