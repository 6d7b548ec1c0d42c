#include "results/csv.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <map>
#include <optional>
#include <vector>

#include "results/report/phrases.hpp"
#include "results/roofline.hpp"
#include "results/text.hpp"

namespace flopsmith {
namespace {

/// Free text. An apostrophe in front keeps a spreadsheet from running it as a formula.
std::string text(std::string_view value) {
  std::string cell = printable(value);
  const auto first = cell.find_first_not_of(' ');
  if (first != std::string::npos && std::string_view("=+-@").find(cell[first]) != std::string_view::npos) {
    cell.insert(0, "'");
  }
  // Spreadsheets in many locales split at semicolons too.
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  return '"' + boost::replace_all_copy(cell, "\"", "\"\"") + '"';
}

std::string count(std::optional<std::int64_t> value) { return value ? fmt::to_string(*value) : ""; }

std::string real(std::optional<double> value) { return value ? significant(*value, 4) : ""; }

std::string percent(std::optional<double> value) { return value ? fmt::format("{:.2f}", *value) : ""; }

struct Cell {
  std::string_view column;
  std::string value;
};

std::vector<Cell> cells_of(const Row& row, const DeviceInfo& device) {
  const auto& gemm = row.gemm;
  const auto& number = row.measurement;
  const auto profile = gemm ? gemm->profile : std::nullopt;
  const Load load = number ? number->load : Load{};
  return {
      {"device", text(device.name)},
      {"runtime", text(name_of(device.runtime))},
      {"suite", text(row.suite)},
      {"name", text(row.name)},
      {"type", text(row.type)},
      {"width", count(row.width)},
      {"chains", count(row.chains)},
      {"m", gemm ? fmt::to_string(gemm->shape.m) : ""},
      {"n", gemm ? fmt::to_string(gemm->shape.n) : ""},
      {"k", gemm ? fmt::to_string(gemm->shape.k) : ""},
      {"implementation", gemm ? text(gemm->implementation) : ""},
      {"value", number ? significant(number->value, 6) : ""},
      {"unit", text(row.unit)},
      {"spread_percent", number ? percent(number->spread_percent) : ""},
      {"peak_percent", number ? percent(number->peak_percent) : ""},
      {"status", text(name_of(row.status))},
      {"reason", text(row.reason)},
      {"device_index", count(row.device)},
      {"trans", gemm ? text(gemm->transposes) : ""},
      {"version", gemm ? text(gemm->version) : ""},
      {"profile", profile ? text(profile->name) : ""},
      {"profile_level", profile ? text(name_of(profile->level)) : ""},
      {"profile_reason", profile ? text(profile->reason) : ""},
      {"timer", number ? text(name_of(number->timer)) : ""},
      {"samples", number ? fmt::to_string(number->samples.size()) : ""},
      {"details", text(report::details_of(row))},
      {"series", text(row.series)},
      {"threads", count(row.threads)},
      {"bytes", count(row.bytes)},
      {"intensity", real(intensity_of(row))},
      {"clock_mhz", real(load.clock_mhz)},
      {"watts", real(load.watts)},
      {"gflops_per_watt", real(gflops_per_watt(row))},
      {"celsius", real(load.celsius)},
      {"throttled_by", text(report::names_of(load.throttled_by))},
  };
}

/// `more` is further cells, each with a comma before it.
template <class Part>
void add_line(std::string& csv, const std::vector<Cell>& cells, Part Cell::*part, std::string_view more) {
  for (const Cell& cell : cells) csv.append(cell.*part).push_back(',');
  csv.pop_back();
  csv.append(more).append("\r\n");
}

std::string header(std::string_view more) {
  std::string csv;
  add_line(csv, cells_of({}, {}), &Cell::column, more);
  return csv;
}

template <class MoreOf>
std::string lines(const Run& run, MoreOf more_of) {
  std::map<int, std::pair<const DeviceInfo*, std::string>> devices;
  for (const DeviceInfo& device : run.inventory.devices) devices[device.index] = {&device, more_of(device)};
  std::string csv;
  for (const Row& row : run.rows) {
    const auto& [device, more] = devices.at(row.device);
    add_line(csv, cells_of(row, *device), &Cell::value, more);
  }
  return csv;
}

}  // namespace

std::string to_csv(const Run& run) {
  return header("") + lines(run, [](const DeviceInfo&) { return ""; });
}

std::string merged_csv_header() { return header(",run,started,driver"); }

std::string merged_csv_lines(const Run& run, std::string_view name) {
  return lines(run, [&](const DeviceInfo& device) {
    return fmt::format(",{},{},{}", text(name), text(run.started), text(device.driver));
  });
}

}  // namespace flopsmith
