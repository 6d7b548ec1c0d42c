#pragma once

#include <vector>

#include "bench/suites/suite.hpp"
#include "results/run.hpp"

namespace flopsmith::cli {

/// The cards that hold the devices which `--device` and `--runtime` leave, in order. Throws NoDevice when
/// there is none, or one `--device` matches nothing.
std::vector<Card> select_cards(const Inventory& inventory, const Settings& settings);

}  // namespace flopsmith::cli
