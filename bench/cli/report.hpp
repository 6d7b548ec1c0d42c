#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "bench/cli/command.hpp"
#include "results/compare/standing.hpp"
#include "results/run.hpp"

namespace flopsmith::cli {

Option csv_option(Takes takes);
Option dataset_option();

/// The text of the snapshot that `--dataset` names, or else of the one that ships. Throws InputError.
std::string chosen_snapshot(const Arguments& arguments);

/// A table or CSV, sent where `--csv` says.
class Report {
 public:
  /// Throws InputError if the CSV file cannot be written.
  explicit Report(const Arguments& arguments);

  /// Throws InputError if the CSV would take the place of `result_file`.
  void spare(const std::filesystem::path& result_file) const;

  /// `write` then replaces no file.
  void keep_older_file();

  /// If one of stdout and the CSV file fails, the other is still written. Throws InputError.
  void write(const std::function<std::string()>& table, const std::function<std::string()>& csv) const;
  void write(const Run& run, const std::vector<compare::Standing>& standings) const;

  /// Lines that follow the table, or go to stderr where stdout has no table.
  void remark(const std::string& lines) const;

 private:
  bool stdout_taken_;  ///< By `--stream`.
  bool csv_to_stdout_ = false;
  std::optional<std::filesystem::path> csv_file_;
};

}  // namespace flopsmith::cli
