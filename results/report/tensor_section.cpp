#include <algorithm>

#include "results/report/by_name.hpp"
#include "results/report/sections.hpp"

namespace flopsmith::report {

std::string tensor_section(const CardRows& card, const Rows& rows) {
  const auto in_integers = std::ranges::count(rows, "GOP/s", &Row::unit);
  if (in_integers + std::ranges::count(rows, "GFLOP/s", &Row::unit) < std::ssize(rows)) return "";
  return std::string("\nPeak of the matrix units in GFLOP/s") +
         (in_integers > 0 ? ", and for integers in GOP/s\n" : "\n") +
         by_name(card, rows, "speed", {{"instruction", "instruction", Grid::Align::left}});
}

}  // namespace flopsmith::report
