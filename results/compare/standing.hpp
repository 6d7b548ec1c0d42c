#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "results/run.hpp"

// How a run stands against a dataset's runs of the same device.
namespace flopsmith::compare {

/// The few figures of a dataset that a standing needs.
struct Snapshot {
  /// A line for each headline case of each model: the model, the case, the number of runs, and their median,
  /// lowest and highest value, with tabs between them.
  std::string text;
  std::vector<std::string> unread;  ///< Why files were left out.
};

Snapshot snapshot_of(const std::vector<std::filesystem::path>& result_files);

/// That of results/dataset/ when this was built. It is in the library flopsmith_snapshot.
std::string_view shipped_snapshot();

/// A headline figure beside the same case in the dataset.
struct StandingFigure {
  int device = 0;
  std::string label;  ///< Such as "float peak" or "SGEMM".
  std::string name;   ///< The row's.
  double value = 0;
  int runs = 0;  ///< The rest is of these, in the row's unit.
  double median = 0;
  double lowest = 0;
  double highest = 0;
  bool operator==(const StandingFigure&) const = default;
};

struct Standing {
  int card = 0;
  std::string text;                     ///< A line or two for people.
  std::vector<StandingFigure> figures;  ///< Each from the card's fastest runtime.
  bool operator==(const Standing&) const = default;
};

/// One for each card that has a figure in common with the snapshot's text.
std::vector<Standing> standings_of(const Run& run, std::string_view snapshot);

/// For the end of a table. Nothing when there are none.
std::string to_text(const std::vector<Standing>& standings);

}  // namespace flopsmith::compare
