#include <set>

#include "app/model/words.hpp"
#include "app/plots/sketch.hpp"
#include "results/report/phrases.hpp"
#include "results/series.hpp"

namespace flopsmith::app {
namespace {

bool has_own_plot(const Row& row) {
  static const std::set<std::string> suites{"peak", "tensor", "gemm"};
  return suites.contains(row.suite) || row.series == series::sustained ||
         (row.suite == "ilp" && row.series == series::ilp::rate) ||
         (row.suite == "memory" && row.series == series::memory::roofline) || is_bandwidth_sweep(row);
}

std::string how_to_read(const std::string& unit) {
  if (unit == "x")
    return "The time of the parts one after the other, over their time together. 1 means no overlap.";
  return unit.ends_with("/s") ? "Higher is better." : "Lower is better.";
}

/// Of what is left of each suite once its own plots are made.
std::string title_of(const std::string& suite) {
  static const std::map<std::string, std::string> titles{
      {"ilp", "FMA latency"},        {"memory", "Local memory"},  {"latency", "Launch latency"},
      {"overlap", "Overlap"},        {"compile", "Compile time"}, {"sat", "Summed-area table"},
      {"kernel", "Your own kernel"}, {"tune", "Tuned GEMM"}};
  const auto title = titles.find(suite);
  return title == titles.end() ? suite : title->second;
}

/// Bars for any other suite, so that a new one needs nothing here.
void add_other_plots(Plots& plots, const Entries& entries) {
  const Entries others = where(entries, std::not_fn(has_own_plot));
  for (const auto& [suite, rows] : split(others, [](const Entry& entry) { return entry.row->suite; })) {
    const auto units = split(rows, [](const Entry& entry) { return entry.row->unit; });
    for (const auto& [unit, alike] : units) {
      add_bars(plots,
               {.group = "More",
                .variant = report::listed({title_of(suite), units.size() > 1 ? unit : ""}),
                .title = title_of(suite),
                .explanation = how_to_read(unit)},
               alike, [](const Entry& entry) { return entry.row->name; });
    }
  }
}

}  // namespace

Plots plots_of(const Subjects& subjects) {
  Entries entries;
  for (const Subject& subject : subjects) {
    for (const Row* row : subject.card.all) entries.push_back({&subject, row});
  }
  Plots plots;
  for (const auto add : {add_peak_plots, add_matrix_plots, add_gemm_plots, add_chain_plots,
                         add_bandwidth_plots, add_roofline_plots, add_load_plots, add_other_plots}) {
    add(plots, entries);
  }
  std::set<std::string> names;
  for (const Subject& subject : subjects) names.insert(device_name(subject.device()));
  for (Plot& plot : plots) plot.device = names.size() == 1 ? *names.begin() : "";
  return plots;
}

}  // namespace flopsmith::app
