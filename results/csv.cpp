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

std::string count(std::optional<std::int64_t> value) { return value ? fmt::to_string(*value) : ""; }

std::string real(std::optional<double> value) { return value ? significant(*value, 4) : ""; }

std::string percent(std::optional<double> value) { return value ? fmt::format("{:.2f}", *value) : ""; }

std::vector<CsvCell> cells_of(const Row& row, const DeviceInfo& device) {
  const auto& gemm = row.gemm;
  const auto& number = row.measurement;
  const auto profile = gemm ? gemm->profile : std::nullopt;
  const Load load = number ? number->load : Load{};
  return {
      {"device", csv_text(device.name)},
      {"runtime", csv_text(name_of(device.runtime))},
      {"suite", csv_text(row.suite)},
      {"name", csv_text(row.name)},
      {"type", csv_text(row.type)},
      {"width", count(row.width)},
      {"chains", count(row.chains)},
      {"m", gemm ? fmt::to_string(gemm->shape.m) : ""},
      {"n", gemm ? fmt::to_string(gemm->shape.n) : ""},
      {"k", gemm ? fmt::to_string(gemm->shape.k) : ""},
      {"implementation", gemm ? csv_text(gemm->implementation) : ""},
      {"value", number ? significant(number->value, 6) : ""},
      {"unit", csv_text(row.unit)},
      {"spread_percent", number ? percent(number->spread_percent) : ""},
      {"peak_percent", number ? percent(number->peak_percent) : ""},
      {"status", csv_text(name_of(row.status))},
      {"reason", csv_text(row.reason)},
      {"device_index", count(row.device)},
      {"trans", gemm ? csv_text(gemm->transposes) : ""},
      {"version", gemm ? csv_text(gemm->version) : ""},
      {"profile", profile ? csv_text(profile->name) : ""},
      {"profile_level", profile ? csv_text(name_of(profile->level)) : ""},
      {"profile_reason", profile ? csv_text(profile->reason) : ""},
      {"timer", number ? csv_text(name_of(number->timer)) : ""},
      {"samples", number ? fmt::to_string(number->samples.size()) : ""},
      {"details", csv_text(report::details_of(row))},
      {"series", csv_text(row.series)},
      {"threads", count(row.threads)},
      {"bytes", count(row.bytes)},
      {"intensity", real(intensity_of(row))},
      {"clock_mhz", real(load.clock_mhz)},
      {"watts", real(load.watts)},
      {"gflops_per_watt", real(gflops_per_watt(row))},
      {"celsius", real(load.celsius)},
      {"throttled_by", csv_text(report::names_of(load.throttled_by))},
  };
}

/// `more` is further cells, each with a comma before it.
template <class Part>
void add_line(std::string& csv, const std::vector<CsvCell>& cells, Part CsvCell::*part,
              std::string_view more) {
  for (const CsvCell& cell : cells) csv.append(cell.*part).push_back(',');
  csv.pop_back();
  csv.append(more).append("\r\n");
}

std::string header(std::string_view more) {
  std::string csv;
  add_line(csv, cells_of({}, {}), &CsvCell::column, more);
  return csv;
}

template <class MoreOf>
std::string lines(const Run& run, MoreOf more_of) {
  std::map<int, std::pair<const DeviceInfo*, std::string>> devices;
  for (const DeviceInfo& device : run.inventory.devices) devices[device.index] = {&device, more_of(device)};
  std::string csv;
  for (const Row& row : run.rows) {
    const auto& [device, more] = devices.at(row.device);
    add_line(csv, cells_of(row, *device), &CsvCell::value, more);
  }
  return csv;
}

}  // namespace

std::string csv_text(std::string_view value) {
  std::string cell = printable(value);
  const auto first = cell.find_first_not_of(' ');
  if (first != std::string::npos && std::string_view("=+-@").find(cell[first]) != std::string_view::npos) {
    cell.insert(0, "'");
  }
  // Spreadsheets in many locales split at semicolons too.
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  return '"' + boost::replace_all_copy(cell, "\"", "\"\"") + '"';
}

std::string csv_header(const std::vector<CsvCell>& cells) {
  std::string csv;
  add_line(csv, cells, &CsvCell::column, "");
  return csv;
}

std::string csv_line(const std::vector<CsvCell>& cells) {
  std::string csv;
  add_line(csv, cells, &CsvCell::value, "");
  return csv;
}

std::string to_csv(const Run& run) {
  return header("") + lines(run, [](const DeviceInfo&) { return ""; });
}

std::string merged_csv_header() { return header(",run,started,driver"); }

std::string merged_csv_lines(const Run& run, std::string_view name) {
  return lines(run, [&](const DeviceInfo& device) {
    return fmt::format(",{},{},{}", csv_text(name), csv_text(run.started), csv_text(device.driver));
  });
}

}  // namespace flopsmith
