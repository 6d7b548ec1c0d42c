#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include "bench/measure/stopwatch.hpp"
#include "results/run.hpp"

namespace flopsmith::cli {

/// Whether it was stopped before it measured anything. Such a run replaces no older file.
bool stopped_empty(const Run& run);

/// Where a run is saved while it goes on, and at its end.
class ResultFile {
 public:
  /// With no path, a new file in the history, or a warning if that cannot be written. Throws InputError if
  /// `chosen` cannot be written.
  explicit ResultFile(const std::optional<std::filesystem::path>& chosen);

  /// Whether a run that now has this many rows should be saved. Saving at each yes takes linear time.
  [[nodiscard]] bool due(std::size_t rows) const;

  /// A failure does not stop the run: `conclude` reports it, unless a later save succeeds.
  void save(const Run& run);

  /// Tells the user where the run is. Throws InputError if it is not in the file that they chose.
  void conclude(const Run& run) const;

  /// Empty if the last save failed or was left out.
  [[nodiscard]] std::string saved_path() const {
    return failure_.empty() && !kept_older_ ? path_.string() : "";
  }

 private:
  std::filesystem::path path_;
  bool in_history_;
  bool is_stream_ = false;
  bool ever_saved_ = false;
  bool kept_older_ = false;
  std::string failure_;
  std::size_t rows_saved_ = 0;
  double save_seconds_ = 0;
  Stopwatch since_save_;
};

}  // namespace flopsmith::cli
