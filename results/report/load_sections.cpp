#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "results/report/grid.hpp"
#include "results/report/phrases.hpp"
#include "results/report/sections.hpp"
#include "results/series.hpp"
#include "results/text.hpp"

namespace flopsmith::report {
namespace {

/// The columns that tell a device's state.
class LoadColumns {
 public:
  explicit LoadColumns(Grid& grid)
      : grid_(grid),
        clock_(grid.add_column("", "MHz")),
        watts_(grid.add_column("", "W")),
        efficiency_(grid.add_column("", "per W")),
        celsius_(grid.add_column("", "deg C")),
        throttle_(grid.add_column("", "throttled by", Grid::Align::left)) {}

  void set(std::size_t line, double value, const Load& load) {
    const auto whole = [](std::optional<double> number) {
      return number ? fmt::format("{:.0f}", *number) : "";
    };
    grid_.set(line, clock_, whole(load.clock_mhz));
    grid_.set(line, watts_, whole(load.watts));
    grid_.set(line, efficiency_, load.watts ? significant(value / *load.watts, 3) : "");
    grid_.set(line, celsius_, whole(load.celsius));
    grid_.set(line, throttle_, names_of(load.throttled_by));
  }

 private:
  Grid& grid_;
  std::size_t clock_, watts_, efficiency_, celsius_, throttle_;
};

/// For each device and type of the headline suites, the fastest row whose power is known, or else the
/// fastest.
Rows quoted_rows(const CardRows& card) {
  Rows rows = card.all;
  std::erase_if(rows, [](const Row* row) {
    return (row->suite != "peak" && row->suite != "tensor" && row->suite != "gemm") ||
           row->series == series::sustained || !row->measurement || row->measurement->load == Load{};
  });
  Rows quoted;
  for (const auto& group :
       grouped(rows, [](const Row& row) { return std::tuple(row.suite, row.type, row.device); })) {
    quoted.push_back(*std::ranges::max_element(group.second, {}, [](const Row* row) {
      return std::pair(row->measurement.value().load.watts.has_value(), row->measurement.value().value);
    }));
  }
  return quoted;
}

std::string course_of(const Row& row) {
  constexpr std::size_t most_lines = 7;
  const std::vector<Moment>& timeline = row.measurement.value().timeline;
  Grid grid;
  const auto time = grid.add_key("after");
  const auto value = grid.add_column("", row.unit);
  LoadColumns state(grid);
  const std::size_t lines = std::min(most_lines, timeline.size());
  for (std::size_t line = 0; line < lines; ++line) {
    const Moment& moment = timeline[line * (timeline.size() - 1) / std::max<std::size_t>(1, lines - 1)];
    grid.set(line, time, significant(moment.seconds, 2) + " s");
    grid.set(line, value, significant(moment.value, 4));
    state.set(line, moment.value, moment.load);
  }
  return timeline.empty() ? "" : grid.text();
}

}  // namespace

std::string load_section(const CardRows& card) {
  Grid grid;
  const auto name = grid.add_key("name");
  const auto runtime = grid.add_key("runtime");
  const auto value = grid.add_column("", "GFLOP/s");
  LoadColumns state(grid);
  const Rows quoted = quoted_rows(card);
  for (std::size_t line = 0; const Row* row : quoted) {
    grid.set(line, name, row->name);
    grid.set(line, runtime, card.labels.at(row->device));
    grid.set(line, value, figure(*row));
    if (row->unit != "GFLOP/s") grid.set_remark(line, "in " + row->unit);
    state.set(line++, row->measurement.value().value, row->measurement.value().load);
  }
  const std::string others = notes(card, card.all, [&](const Row& row) {
    const bool shown = row.series == series::sustained || std::ranges::count(quoted, &row) > 0;
    if (shown || !row.measurement || row.measurement->load.throttled_by.empty()) return std::string();
    return "Throttled by " + names_of(row.measurement->load.throttled_by);
  });
  if (quoted.empty() && others.empty()) return "";
  return "\nUnder load. A share is of the peak at the case's own clock, where that is known\n" +
         (quoted.empty() ? "" : grid.text()) + others;
}

std::string sustained_section(const CardRows& card) {
  std::string text;
  for (const Row* row : card.sustained) {
    const std::string share = share_of_peak(*row);
    const std::string outcome =
        row->measurement ? fmt::format("settled at {} {}", figure(*row), row->unit) : figure(*row);
    text +=
        '\n' +
        paragraph("", listed({fmt::format("{} on {}: {}", row->name, card.labels.at(row->device), outcome),
                              share.empty() ? "" : share + " of theory"}));
    if (row->measurement) text += course_of(*row);
  }
  return text;
}

}  // namespace flopsmith::report
