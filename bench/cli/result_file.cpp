#include "bench/cli/result_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <random>

#include "bench/cli/command.hpp"
#include "results/error.hpp"
#include "results/files.hpp"
#include "results/json.hpp"

namespace flopsmith::cli {
namespace {

namespace fs = std::filesystem;

fs::path history_folder() {
  fs::path folder = history_directory();
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw InputError(fmt::format("cannot create {}: {}", folder.string(), error.message()));
  return folder;
}

fs::path new_history_path(const Run& run) {
  std::string started = run.started;
  std::erase(started, ':');
  return history_folder() / fmt::format("{}-{}-{:08x}.json", started, fmt::join(run.settings.suites, "-"),
                                        std::random_device{}());
}

/// Nobody asked for this file, so the run goes on, as it must in a container with no home.
void warn_if_no_history() {
  try {
    check_writable(history_folder() / "run.json");
  } catch (const InputError& error) {
    tell_user(fmt::format("bench: {}. To keep this run, stop it and give -o FILE", error.what()));
  }
}

/// Such a file would get each save after the one before, not in its place.
bool is_stream(const fs::path& path) {
  const bool names_descriptor = path.string().starts_with("/dev/") || path.string().starts_with("/proc/");
  return fs::is_other(path) || (names_descriptor && fs::is_symlink(path));
}

}  // namespace

bool stopped_empty(const Run& run) {
  return !run.complete &&
         std::ranges::all_of(run.rows, [](const Row& row) { return row.status == Status::skipped; });
}

ResultFile::ResultFile(const std::optional<fs::path>& chosen) : in_history_(!chosen) {
  if (!chosen) {
    warn_if_no_history();
    return;
  }
  path_ = *chosen;
  check_writable(path_);
  is_stream_ = is_stream(path_);
}

bool ResultFile::due(std::size_t rows) const {
  // Either the file has grown by a fixed share, or saving has taken a small share of the time.
  const bool grown = (rows - rows_saved_) * 16 >= rows_saved_;
  return !is_stream_ && (grown || since_save_.seconds() > 50 * save_seconds_);
}

void ResultFile::save(const Run& run) {
  std::error_code absent;
  kept_older_ = stopped_empty(run) && !is_stream_ && fs::exists(path_, absent);
  if (kept_older_) return;
  const Stopwatch saving;
  try {
    if (path_.empty()) path_ = new_history_path(run);
    write_run(path_, run);
    failure_.clear();
    ever_saved_ = true;
  } catch (const InputError& error) {
    failure_ = error.what();
    if (ever_saved_) failure_ += ". It holds an earlier save, which --resume completes";
  }
  rows_saved_ = run.rows.size();
  save_seconds_ = saving.seconds();
  since_save_ = {};
}

void ResultFile::conclude(const Run& run) const {
  if (!failure_.empty()) {
    if (!in_history_) throw InputError(failure_);
    tell_user("bench: this run is not in the history: " + failure_);
  } else if (kept_older_) {
    tell_user(fmt::format("Stopped before any result. {} is as it was", path_.string()));
  } else if (!run.complete && !is_stream_) {
    tell_user("Stopped. To go on: bench --resume " + path_.string());
  } else if (in_history_) {
    tell_user("Saved as " + path_.string());
  }
}

}  // namespace flopsmith::cli
