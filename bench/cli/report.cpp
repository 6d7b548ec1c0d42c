#include "bench/cli/report.hpp"

#include <fmt/format.h>

#include <exception>

#include "results/csv.hpp"
#include "results/error.hpp"
#include "results/files.hpp"
#include "results/table.hpp"

namespace flopsmith::cli {

namespace fs = std::filesystem;

Option csv_option(Takes takes) {
  return {"--csv", takes, "FILE", "CSV on stdout in place of the table, or in FILE beside it"};
}

Report::Report(const Arguments& arguments) : stdout_taken_(arguments.contains("--stream")) {
  const auto csv = arguments.find("--csv");
  if (csv == arguments.end()) return;
  const std::string& target = csv->second.text();
  csv_to_stdout_ = target == "-" || target == "/dev/stdout";
  if (!csv_to_stdout_) check_writable(csv_file_.emplace(target));
}

void Report::spare(const fs::path& result_file) const {
  if (!csv_file_ && !csv_to_stdout_) return;
  const auto resolved = [](const fs::path& path) {
    std::error_code unresolved;
    const fs::path real = fs::weakly_canonical(fs::absolute(path), unresolved);
    return unresolved ? path : real;
  };
  const fs::path csv = resolved(csv_file_.value_or("/dev/stdout"));
  if (csv == resolved(result_file) && csv != "/dev/null") {
    throw InputError(fmt::format("the CSV would overwrite the result file {}", result_file.string()));
  }
}

void Report::keep_older_file() {
  std::error_code absent;
  if (csv_file_ && fs::is_regular_file(*csv_file_, absent)) csv_file_.reset();
}

void Report::write(const Run& run) const {
  // The file comes first, because a closed pipe on stdout ends the process.
  std::exception_ptr failure;
  try {
    if (csv_file_) replace_file(*csv_file_, to_csv(run));
  } catch (const InputError&) {
    failure = std::current_exception();
  }
  if (!stdout_taken_) print(csv_to_stdout_ ? to_csv(run) : to_table(run));
  if (failure) std::rethrow_exception(failure);
}

}  // namespace flopsmith::cli
