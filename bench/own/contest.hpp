#pragma once

#include <span>

#include "bench/own/variant.hpp"
#include "bench/suites/suite.hpp"

namespace flopsmith::own {

/// Checks one variant on the device of each row, times it on them in turn, and finishes the rows.
void hold_contest(Session& session, std::span<const Row> rows, const Variant& variant, bool quick);

}  // namespace flopsmith::own
