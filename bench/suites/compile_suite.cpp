#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "bench/compile/first_run.hpp"
#include "bench/compile/scratch_caches.hpp"
#include "bench/measure/timing.hpp"
#include "bench/profiles/choice.hpp"
#include "bench/runtime/other_work.hpp"
#include "bench/suites/suite.hpp"
#include "bench/worker/compilers.hpp"
#include "results/series.hpp"

namespace flopsmith {
namespace {

using protocol::BuildTimed;
using protocol::TimeBuild;

TimeBuild request_for(const Row& row, const DeviceInfo& device) {
  const auto detail = [&](const char* key) { return row.details.contains(key) ? row.details.at(key) : ""; };
  return {.device = device, .kernel = detail("kernel"), .parameters = detail("parameters")};
}

Row finished(Row row, const BuildTimed& start_up, const std::vector<BuildTimed>& builds) {
  Timing whole{.timer = Timer::host};
  Timing launch;
  for (const BuildTimed& build : builds) {
    if (!build.fault.empty()) return without_number(row, Status::wrong, build.fault);
    whole.samples.push_back(build.seconds());
    launch.samples.push_back(build.launch_seconds);
  }
  if (!start_up.fault.empty()) return without_number(row, Status::wrong, start_up.fault);
  row.details["first_launch_ms"] = fmt::format("{:.2f}", launch.median() * 1e3);
  row.details["start_up_ms"] = fmt::format("{:.1f}", start_up.seconds() * 1e3);
  return with_value(row, whole, whole.median() * 1e3);
}

/// Two fresh workers build the same sources, one after the other, with caches that start empty. To the first
/// they are new, and the second finds what a program's second run would.
void measure_compilation(const DeviceInfo& device, const Settings& settings, const std::vector<Row>& all,
                         Session& session, const Attempt& attempt) {
  await_compile_ahead([&] { session.working_on(attempt.rows.front()); });
  const auto skip = [&](const std::string& reason) {
    for (const Row& row : attempt.rows) session.finish(without_number(row, Status::skipped, reason));
  };
  if (settings.suites.size() > 1 && is_exclusive(device)) {
    return skip("the card takes one process at a time: run `bench compile` alone");
  }
  std::optional<compile::ScratchCaches> caches;
  try {
    caches.emplace();
  } catch (const std::filesystem::filesystem_error& error) {
    return skip("the cache directory cannot be written: " + error.code().message());
  }
  const auto is_open = [&](const std::string& name) {
    return std::ranges::count(attempt.rows, name, &Row::name) > 0;
  };
  const std::int64_t first_salt = std::random_device()();
  const int samples = settings.quick ? 2 : 3;

  for (const std::string_view series : {series::compile::cold, series::compile::cached}) {
    Worker worker(own_worker_command());
    const auto time_build = [&](TimeBuild request, int sample) {
      request.caches = caches->folder();
      request.salt = first_salt + sample;
      worker.ask(request);
      const protocol::Event answer = worker.next(settings.timeout_seconds / 2);
      if (const auto* end = std::get_if<protocol::Ended>(&answer)) throw DeviceError(end->reason);
      return std::get<BuildTimed>(answer);
    };
    const BuildTimed start_up = time_build({.device = device}, 0);
    for (const Row& row : all) {
      const bool fills_caches =
          series == series::compile::cold && is_open("cached " + row.details.at("kernel"));
      if (row.series != series || !(is_open(row.name) || fills_caches)) continue;
      std::vector<BuildTimed> builds;
      for (int sample = 0; sample < samples; ++sample) {
        session.working_on(row);
        builds.push_back(time_build(request_for(row, device), sample));
      }
      if (is_open(row.name)) session.finish(finished(row, start_up, builds));
    }
  }
}

std::vector<Row> rows_for(const DeviceInfo& device) {
  const Choice choice = choose_kernel(device, compile::standard_problem(device));
  std::vector<Row> rows;
  for (const std::string_view series : {series::compile::cold, series::compile::cached}) {
    for (const std::string kernel : {compile::peak_kernel, compile::gemm_kernel}) {
      Row& row = rows.emplace_back(Row{.device = device.index,
                                       .suite = "compile",
                                       .name = fmt::format("{} {}", series, kernel),
                                       .type = "float",
                                       .series = std::string(series),
                                       .unit = "ms",
                                       .details = {{"kernel", kernel}}});
      if (kernel != compile::gemm_kernel) continue;
      if (choice.config) {
        row.details["parameters"] = describe(*choice.config);
      } else {
        row = without_number(row, Status::skipped, choice.use.reason);
      }
    }
  }
  return rows;
}

}  // namespace

std::vector<Case> plan_compile(const Card& card, const Settings& settings) {
  std::vector<Case> cases;
  for (const DeviceInfo& device : card.selected) {
    const std::vector<Row> rows = rows_for(device);
    cases.push_back({.name = "compile",
                     .rows = rows,
                     .expected_seconds = settings.quick ? 2.0 : 3.0,
                     .run = std::bind_front(measure_compilation, device, settings, rows)});
  }
  return cases;
}

std::optional<Source> compile_source(const Row& row, const DeviceInfo& device, const Settings&) {
  if (row.status == Status::skipped) return std::nullopt;
  return compile::source_of(request_for(row, device));
}

}  // namespace flopsmith
