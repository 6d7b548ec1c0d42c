#pragma once

#include <cmath>
#include <map>

#include "bench/suites/suite.hpp"
#include "tests/bench/cli_fixture.hpp"
#include "tests/faults/faults.hpp"

namespace flopsmith {

/// Matches one of `FaultyRun::ends`.
inline testing::Matcher<std::string> ended(Status status, const std::string& reason = "") {
  return testing::AllOf(testing::StartsWith(std::string(name_of(status))), testing::HasSubstr(reason));
}

/// Every suite that needs no file from the user.
inline std::vector<std::string> self_contained_suites() {
  std::vector<std::string> names;
  for (const Suite& suite : known_suites()) {
    if (suite.name != "kernel") names.emplace_back(suite.name);
  }
  return names;
}

/// A run of `bench` behind a faulty driver.
struct FaultyRun {
  Faults faults;
  Finish finish;
  std::vector<Row> rows;

  [[nodiscard]] std::size_t fired(const std::string& kind) const { return faults.fired(kind).size(); }
  [[nodiscard]] std::size_t count(Status status) const {
    return static_cast<std::size_t>(std::ranges::count(rows, status, &Row::status));
  }

  /// Each row's status, name and reason.
  [[nodiscard]] std::vector<std::string> ends() const {
    std::vector<std::string> texts(rows.size());
    std::ranges::transform(rows, texts.begin(), [](const Row& row) {
      return std::string(name_of(row.status)) + ": " + row.name + ": " + row.reason;
    });
    return texts;
  }

  /// How many of a device-timed row's samples were taken from an interval that lacked work. A sample is such
  /// an interval's nanoseconds over a whole number of runs, to the last digit; any other is so only by rare
  /// chance.
  [[nodiscard]] std::size_t cheated_samples(const Row& row) const {
    if (!row.measurement) return 0;
    const auto intervals = faults.fired("cheated-interval");
    return static_cast<std::size_t>(std::ranges::count_if(row.measurement->samples, [&](double seconds) {
      return std::ranges::any_of(intervals, [&](const std::string& nanoseconds) {
        const double runs = std::stod(nanoseconds) * 1e-9 / seconds;
        return runs > 0.5 && std::abs(runs / std::round(runs) - 1) < 1e-13;
      });
    }));
  }
};

class FaultyBench : public Bench {
 protected:
  /// The arguments must end with the quick options or `--resume`. It fails the test if a process outlives the
  /// run.
  FaultyRun behind(const std::string& rules, const std::string& arguments,
                   const std::string& variables = "") {
    std::filesystem::remove(folder / "run.json");
    FaultyRun result{Faults(folder, rules)};
    // PoCL's cache outlives the test, since compiling would take most of its time.
    const auto cache = std::filesystem::read_symlink("/proc/self/exe").replace_filename("pocl-cache");
    result.finish =
        run(arguments + " -o run.json", R"(XDG_DATA_HOME="$PWD" POCL_CACHE_DIR=')" + cache.string() + "' " +
                                            variables + result.faults.variables());
    EXPECT_TRUE(eventually([&] { return !has_processes(); }));
    if (std::filesystem::exists(folder / "run.json")) result.rows = stored().rows;
    return result;
  }

  [[nodiscard]] std::string small(const std::string& suite) const {
    const std::map<std::string, std::string> sizes{{"peak", " --width 1,4"},
                                                   {"gemm", " --shape 96 --shape 40x24x900"},
                                                   {"sat", " --size 512"},
                                                   {"tune", " --shape 96 --budget 0.01"}};
    return suite + (sizes.contains(suite) ? sizes.at(suite) : "") + quick;
  }

  /// The rows that the suite measures here. A driver that opens no device gives them at little cost.
  const std::vector<Row>& rows_of(const std::string& suite) {
    auto& [whole, measured] = planned_[suite];
    if (!whole.rows.empty()) return measured;
    measured = behind("fail in=open", small(suite)).rows;
    whole = stored();
    std::erase_if(measured,
                  [&](const Row& row) { return row.status == Status::skipped || row.suite != suite; });
    return measured;
  }

  /// Measures only these of `rows_of(suite)`, by resuming a file that has all the others.
  FaultyRun only(const std::vector<Row>& rows, const std::string& rules, const std::string& more = "") {
    const auto is_wanted = [&](const Row& row) { return std::ranges::count(rows, row.name, &Row::name) > 0; };
    flopsmith::Run part = planned_.at(rows.at(0).suite).first;
    std::erase_if(part.rows, is_wanted);
    for (Row& row : part.rows) row.status = Status::skipped;
    write_run(folder / "part.json", part);
    std::filesystem::remove_all(profiles());
    FaultyRun result = behind(rules, "--resume part.json " + more);
    std::erase_if(result.rows, std::not_fn(is_wanted));
    EXPECT_EQ(result.rows.size(), rows.size()) << result.finish.err;
    return result;
  }

  [[nodiscard]] std::filesystem::path profiles() const { return folder / "flopsmith" / "profiles"; }
  [[nodiscard]] bool has_profile() const { return exists(profiles()) && !is_empty(profiles()); }

 private:
  /// Whatever a run starts inherits the name of its log.
  [[nodiscard]] bool has_processes() const {
    return std::ranges::any_of(std::filesystem::directory_iterator("/proc"), [&](const auto& process) {
      std::ifstream variables(process.path() / "environ");
      for (std::string variable; std::getline(variables, variable, '\0');) {
        if (variable == "FLOPSMITH_FAULT_LOG=" + (folder / "faults.log").string()) return true;
      }
      return false;
    });
  }

  std::map<std::string, std::pair<flopsmith::Run, std::vector<Row>>> planned_;
};

}  // namespace flopsmith
