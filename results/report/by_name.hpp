#pragma once

#include <string>
#include <vector>

#include "results/report/card.hpp"
#include "results/report/grid.hpp"

namespace flopsmith::report {

/// A column that shows one of a row's details.
struct DetailColumn {
  const char* heading;
  const char* key;
  Grid::Align align = Grid::Align::right;
};

/// A line for each name, with the devices side by side: the figure under `heading`, its share, and details.
std::string by_name(const CardRows& card, const Rows& rows, std::string_view heading,
                    const std::vector<DetailColumn>& details = {});

}  // namespace flopsmith::report
