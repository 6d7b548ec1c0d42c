#include <fmt/format.h>

#include "results/report/grid.hpp"
#include "results/report/phrases.hpp"
#include "results/report/sections.hpp"

namespace flopsmith::report {

std::string generic_sections(const CardRows& card) {
  std::string text;
  for (const auto& [suite, rows] : grouped(card.other, &Row::suite)) {
    const std::string own = suite == "tensor" ? tensor_section(card, rows) : runtime_cost_section(card, rows);
    if (!own.empty()) {
      text += own;
      continue;
    }
    Grid grid;
    const auto name = grid.add_key("name");
    const auto runtime = grid.add_key("runtime");
    const auto value = grid.add_column("", "value");
    const auto unit = grid.add_column("", "unit", Grid::Align::left);
    const auto spread = grid.add_column("", "spread");
    const auto share = grid.add_column("", "share");
    std::size_t line = 0;
    for (const auto& same_name : grouped(rows, &Row::name)) {
      for (const Row* row : same_name.second) {
        grid.set(line, name, row->name);
        grid.set(line, runtime, card.labels.at(row->device));
        grid.set(line, value, figure(*row));
        if (row->measurement) {
          grid.set(line, unit, row->unit);
          grid.set(line, spread, fmt::format("{:.1f}%", row->measurement->spread_percent));
        }
        grid.set(line, share, share_of_peak(*row));
        grid.set_remark(line++, details_of(*row));
      }
    }
    text += '\n' + paragraph("Suite ", suite) + grid.text();
  }
  return text;
}

}  // namespace flopsmith::report
