#include "results/report/by_name.hpp"

#include "results/details.hpp"
#include "results/report/phrases.hpp"

namespace flopsmith::report {

std::string by_name(const CardRows& card, const Rows& rows, std::string_view heading,
                    const std::vector<DetailColumn>& details) {
  Grid grid;
  const auto name_column = grid.add_key("case");
  std::map<int, std::size_t> first_columns;
  for (const auto& [index, label] : card.labels) {
    first_columns[index] = grid.add_column(label, heading);
    grid.add_column(label, "share");
    for (const DetailColumn& detail : details) grid.add_column(label, detail.heading, detail.align);
  }
  for (std::size_t line = 0; const auto& [name, same_name] : grouped(rows, &Row::name)) {
    grid.set(line, name_column, name);
    for (const Row* row : same_name) {
      std::size_t column = first_columns.at(row->device);
      grid.set(line, column++, figure(*row));
      grid.set(line, column++, share_of_peak(*row));
      for (const DetailColumn& detail : details) grid.set(line, column++, detail_of(*row, detail.key));
    }
    ++line;
  }
  return grid.text();
}

}  // namespace flopsmith::report
