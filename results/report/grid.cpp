#include "results/report/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "results/text.hpp"

namespace flopsmith::report {
namespace {

constexpr std::size_t widest_cell = 48;
constexpr std::string_view gap = "  ";  // Before each column, which also indents the table.

std::string ended(std::string line) {
  line.erase(line.find_last_not_of(' ') + 1);
  return line.empty() ? line : line + '\n';
}

}  // namespace

std::string paragraph(std::string_view lead, std::string_view text) {
  return wrapped(lead, text, page_width);
}

std::size_t Grid::add_key(std::string_view heading) {
  ++keys_;
  return add_column("", heading, Align::left);
}

std::size_t Grid::add_column(std::string_view group, std::string_view heading, Align align) {
  Column column{
      .group = shortened(group, widest_cell), .heading = shortened(heading, widest_cell), .align = align};
  column.width = display_width(column.heading);
  columns_.push_back(std::move(column));
  return columns_.size() - 1;
}

void Grid::set(std::size_t line, std::size_t column, std::string_view text) {
  if (text.empty()) return;
  Column& target = columns_.at(column);
  const std::string& cell = target.cells[line] = shortened(text, widest_cell);
  target.width = std::max(target.width, display_width(cell));
}

void Grid::set_remark(std::size_t line, std::string_view text) {
  if (!text.empty()) remarks_[line] = printable(text);
}

std::size_t Grid::Group::columns_width() const {
  std::size_t sum = 0;
  for (const Column* column : columns) sum += gap.size() + column->width;
  return sum;
}

std::size_t Grid::Group::width() const {
  // A titled group stands one space further from its neighbour.
  return title.empty() ? columns_width() : 1 + std::max(columns_width(), gap.size() + display_width(title));
}

/// The first group is that of the key columns.
std::vector<Grid::Group> Grid::groups() const {
  std::vector<Group> groups(1);
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const Column& column = columns_[i];
    if (column.cells.empty()) continue;
    if (i >= keys_ && (groups.size() == 1 || groups.back().title != column.group)) {
      groups.push_back({.title = column.group});
    }
    groups.back().columns.push_back(&column);
  }
  return groups;
}

std::string Grid::block(const std::vector<Group>& groups) const {
  const auto line_of = [&](auto cell_of) {
    std::string line;
    for (const Group& group : groups) {
      line.append(group.width() - group.columns_width(), ' ');
      for (const Column* column : group.columns) {
        const std::string_view cell = cell_of(*column);
        const std::string padding(column->width - display_width(cell), ' ');
        line += column->align == Align::left ? fmt::format("{}{}{}", gap, cell, padding)
                                             : fmt::format("{}{}{}", gap, padding, cell);
      }
    }
    return line;
  };

  std::string titles;
  std::set<std::size_t> lines;
  for (const Group& group : groups) {
    if (group.title.empty()) {
      titles.append(group.width(), ' ');
    } else {
      const std::size_t span = group.width() - gap.size() - 1;
      const bool ruled = span >= display_width(group.title) + 4;
      // A single dash would read as a part of the title.
      const std::string_view pad = span == display_width(group.title) + 1 ? " " : "";
      titles +=
          fmt::format(" {}{:-^{}}", gap,
                      ruled ? fmt::format(" {} ", group.title) : fmt::format("{}{}", pad, group.title), span);
    }
    if (&group == &groups.front()) continue;
    for (const Column* column : group.columns) {
      for (const auto& cell : column->cells) lines.insert(cell.first);
    }
  }

  std::string text =
      ended(titles) + ended(line_of([](const Column& column) -> std::string_view { return column.heading; }));
  for (const std::size_t index : lines) {
    const std::string line = line_of([&](const Column& column) {
      const auto cell = column.cells.find(index);
      return cell == column.cells.end() ? std::string_view() : std::string_view(cell->second);
    });
    const auto remark = remarks_.find(index);
    if (remark == remarks_.end()) {
      text += ended(line);
    } else if (display_width(line) + gap.size() + display_width(remark->second) <= page_width) {
      text += ended(fmt::format("{}{}{}", line, gap, remark->second));
    } else {
      text += ended(line) + paragraph("      ", remark->second);
    }
  }
  return text;
}

std::string Grid::text() const {
  const std::vector<Group> all = groups();
  std::string text;
  for (auto next = all.begin() + 1; next != all.end();) {
    std::vector<Group> page{all.front()};
    std::size_t used = all.front().width();
    do {
      used += next->width();
      page.push_back(*next++);
    } while (next != all.end() && used + next->width() <= page_width);
    text += (text.empty() ? "" : "\n") + block(page);
  }
  return text;
}

}  // namespace flopsmith::report
