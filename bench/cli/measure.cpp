#include <fmt/chrono.h>
#include <sys/utsname.h>

#include <ctime>
#include <optional>

#include "bench/cli/commands.hpp"
#include "bench/cli/progress.hpp"
#include "bench/cli/report.hpp"
#include "bench/cli/result_file.hpp"
#include "bench/cli/resume.hpp"
#include "bench/cli/selection.hpp"
#include "bench/cli/setting_options.hpp"
#include "bench/worker/discovery.hpp"
#include "bench/worker/stop_signals.hpp"
#include "bench/worker/turns.hpp"
#include "results/error.hpp"
#include "results/findings.hpp"
#include "results/json.hpp"

namespace flopsmith::cli {
namespace {

using Names = std::vector<std::string>;

/// Shows the rows as they end, and keeps them in the run and its file.
class Recorder : public Progress {
 public:
  Recorder(const Plan& whole, const Plan& left, Run& run, ResultFile& file, Stopwatch started)
      : Progress(left, run.inventory), order_(whole), run_(run), file_(file), started_(started) {}

  void row_ended(const Row& row) override {
    run_.rows.push_back(row);
    if (row.status != Status::skipped && file_.due(run_.rows.size())) save();
    Progress::row_ended(row);
  }

  void save() {
    order_.sort(run_.rows);
    run_.seconds += std::exchange(started_, {}).seconds();
    run_.findings = findings_of(run_);
    file_.save(run_);
  }

 private:
  RowOrder order_;
  Run& run_;
  ResultFile& file_;
  Stopwatch started_;
};

/// Measures what the run lacks. If it is stopped, says by which signal.
std::optional<Stopped> complete(Run& run, ResultFile& file, Stopwatch started) {
  const Plan whole = make_plan(select_cards(run.inventory, run.settings), run.settings, known_suites());
  const Plan left = remaining(whole, run.rows);
  const StopSignals signals;
  Recorder recorder(whole, left, run, file, started);
  std::optional<Stopped> stopped;
  run.complete = false;
  try {
    supervise_in_turn(left, run, recorder);
    run.complete = true;
  } catch (const Stopped& stop) {
    stopped = stop;
  }
  recorder.save();
  return stopped;
}

Run new_run(const Settings& settings) {
  utsname system{};
  uname(&system);
  return {.flopsmith_version = FLOPSMITH_VERSION,
          .started = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr))),
          .system = fmt::format("{} {} {}", system.sysname, system.release, system.machine),
          .settings = settings};
}

std::optional<std::filesystem::path> path_given(const Arguments& arguments, std::string_view option) {
  const auto given = arguments.find(option);
  if (given == arguments.end()) return std::nullopt;
  return given->second.text();
}

/// `suites_named` is false for plain `bench`, which resumes a run of any suites.
ExitCode measure(const Names& suites, bool suites_named, const Arguments& arguments) {
  const Stopwatch started;
  const auto resumed = path_given(arguments, "--resume");
  Run run = resumed ? read_run(*resumed)
                    : new_run(with_options({.suites = suites, .standard = !suites_named}, arguments));
  if (resumed) run.settings = resumed_settings(run, suites_named ? suites : Names{}, arguments);

  const auto output = path_given(arguments, "-o");
  if (output == "-") arguments.at("-o").refuse("a file's name", "-");
  ResultFile file(output ? output : resumed);
  Report report(arguments);
  if (output) report.spare(*output);
  if (resumed) report.spare(*resumed);

  const Inventory present = discover_devices(run.settings.timeout_seconds);
  if (resumed) {
    find_devices_again(run, present);
  } else {
    run.inventory = present;
  }

  const auto stopped = complete(run, file, started);
  if (stopped_empty(run)) report.keep_older_file();
  try {
    report.write(run);
  } catch (const InputError&) {
    file.conclude(run);
    throw;
  }
  file.conclude(run);
  if (stopped) throw Stopped(*stopped);
  const auto bad = [](const Row& row) { return !row.measurement && row.status != Status::skipped; };
  return std::ranges::any_of(run.rows, bad) ? ExitCode::case_failed : ExitCode::ok;
}

Command measuring(std::string_view name, std::string_view description, const Names& suites) {
  std::vector<Option> options = {
      csv_option(Takes::optional_value),
      {"-o", Takes::value, "FILE", "Where the result file goes; without it, into the history"},
      {"--resume", Takes::value, "FILE", "Measure only what this result file lacks, with its settings"}};
  for (const Option& option : setting_options(suites)) options.push_back(option);
  return {std::string(name), std::string(description), options,
          [suites, named = !name.empty()](const Arguments& given) { return measure(suites, named, given); }};
}

Names suites_marked(bool Suite::*mark) {
  Names names;
  for (const Suite& suite : known_suites()) {
    if (suite.*mark) names.emplace_back(suite.name);
  }
  return names;
}

}  // namespace

std::vector<Command> measuring_commands() {
  std::vector<Command> commands = {
      measuring("",
                "Flopsmith measures what a GPU or CPU really computes, and verifies each number.\n"
                "With no command, it measures peak FLOPS and GEMM on every device.",
                suites_marked(&Suite::standard)),
      measuring("all", "Every suite but the tuner", suites_marked(&Suite::in_all))};
  for (const Suite& suite : known_suites()) {
    commands.push_back(measuring(suite.name, suite.description, {std::string(suite.name)}));
  }
  return commands;
}

}  // namespace flopsmith::cli
