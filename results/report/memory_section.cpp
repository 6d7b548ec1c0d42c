#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "results/plateaus.hpp"
#include "results/report/grid.hpp"
#include "results/report/phrases.hpp"
#include "results/report/sections.hpp"
#include "results/roofline.hpp"
#include "results/series.hpp"
#include "results/text.hpp"

namespace flopsmith::report {
namespace {

std::string size_text(std::int64_t bytes) { return byte_size(static_cast<std::uint64_t>(bytes)); }

std::string bandwidth_grid(const CardRows& card, const Rows& rows) {
  constexpr double longest_bar = 16;
  double fastest = 0;
  for (const Row* row : rows) fastest = std::max(fastest, row->measurement ? row->measurement->value : 0);
  Grid grid;
  const auto key = grid.add_key("working set");
  std::map<int, std::array<std::size_t, 3>> columns;
  for (const auto& [index, label] : card.labels) {
    columns[index] = {grid.add_column(label, "GB/s"), grid.add_column(label, "share"),
                      grid.add_column(label, "", Grid::Align::left)};
  }
  for (std::size_t line = 0; const auto& [name, same] : grouped(rows, &Row::name)) {
    grid.set(line, key, name);
    for (const Row* row : same) {
      const auto& [value, share, bar] = columns.at(row->device);
      grid.set(line, value, figure(*row));
      grid.set(line, share, share_of_peak(*row));
      if (row->measurement && row->measurement->value > 0) {
        const double length = std::ceil(row->measurement->value / fastest * longest_bar);
        grid.set(line, bar, std::string(static_cast<std::size_t>(length), '#'));
      }
    }
    ++line;
  }
  return grid.text();
}

std::string plateaus_text(const Run& run, const DeviceInfo& device) {
  const std::vector<Plateau> plateaus = plateaus_of(run.rows, device.index);
  if (plateaus.size() < 2) return "";
  std::vector<std::string> phrases;
  phrases.reserve(plateaus.size());
  for (const Plateau& plateau : plateaus) {
    const bool memory = &plateau == &plateaus.back() && beyond_cache(plateau.last_bytes, device);
    phrases.push_back(fmt::format("{} GB/s {}", significant(plateau.gbps, 3),
                                  memory ? "from " + size_text(plateau.first_bytes) + " (memory)"
                                         : "up to " + size_text(plateau.last_bytes)));
  }
  return listed(phrases);
}

}  // namespace

std::string memory_section(const CardRows& card, const Run& run) {
  Rows rows = card.memory;
  std::erase_if(rows, [](const Row* row) { return row->series == series::memory::roofline; });
  if (rows.empty()) return "";
  std::string text =
      "\nMemory bandwidth; a copy counts the bytes read and the bytes written\n" + bandwidth_grid(card, rows);
  double peak_gbps = 0;
  for (const auto& [index, device] : card.devices) {
    if (const std::string plateaus = plateaus_text(run, *device); !plateaus.empty()) {
      text += paragraph(fmt::format("  Plateaus on {}: ", card.labels.at(index)), plateaus);
    }
    peak_gbps = std::max(peak_gbps, device->peak_gbps);
  }
  if (std::ranges::any_of(rows, [](const Row* row) { return !share_of_peak(*row).empty(); })) {
    text += fmt::format("  Shares are of the theoretical {} GB/s.\n", significant(peak_gbps, 4));
  }
  return text;
}

}  // namespace flopsmith::report
