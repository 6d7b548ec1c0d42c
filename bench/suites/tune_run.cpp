#include "bench/suites/tune_run.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bench/gemm/kernel_search.hpp"
#include "bench/measure/stopwatch.hpp"
#include "bench/profiles/choice.hpp"
#include "bench/suites/gemm_finals.hpp"
#include "bench/suites/gemm_fitting.hpp"

namespace flopsmith {
namespace {

using gemm::Config;
using gemm::Problem;

constexpr std::size_t finalist_count = 5;
/// A gain under this is noise, and the present kernel stays.
constexpr double least_gain = 0.003;

/// The profile asked for; or else the present kernel, and those that were measured on any other hardware.
std::vector<Config> seeds_for(const DeviceInfo& device, const Problem& problem, const Config& present,
                              const GemmSettings& settings) {
  if (!settings.profiles.empty()) {
    return {
        *choose_kernel(device, problem, requested_profile(settings.profiles.front(), device.type)).config};
  }
  std::vector<Config> seeds{present};
  for (const Profile& profile : built_in_profiles()) {
    if (std::ranges::none_of(profile.kernels, [](const auto& kernel) { return kernel.tuning.has_value(); }))
      continue;
    if (const auto config = choose_kernel(device, problem, profile).config) seeds.push_back(*config);
  }
  return seeds;
}

/// One search, from its seeds to the stored profile.
class TuneRun {
 public:
  TuneRun(Session& session, const Row& row, const GemmSettings& settings, double seconds_spent)
      : session_(session),
        row_(row),
        seconds_spent_(seconds_spent),
        device_(session.device(row.device)),
        problem_(problem_of(row, settings)),
        present_(*choose_kernel(device_.info(), problem_).config),
        search_(device_, problem_, seeds_for(device_.info(), problem_, present_, settings), seconds_spent > 0,
                {[this](std::optional<double> patience) { session_.working_on(row_, patience); },
                 [this](double gflops, int tried) { session_.improved(gflops, tried); },
                 [this](const Source& source) { session_.compile_apart(device_.info(), source); }}) {}

  Row run(double budget_seconds) {
    const double finals_seconds = std::min(0.25 * budget_seconds, 2 + 0.06 * budget_seconds);
    auto found =
        search_.run([&] { return (seconds_spent_ + clock_.seconds()) / (budget_seconds - finals_seconds); });
    found.resize(std::min(found.size(), finalist_count));
    std::vector<Config> entrants = found;
    if (std::ranges::count(found, present_) == 0 && !search_.known_bad(present_)) {
      entrants.push_back(present_);
    }

    session_.note("timing the finalists");
    GemmFinals finals(session_, row_, problem_, [this](const Config& config) { search_.suspect(config); });
    const std::vector<Finalist> finalists = finals.hold(entrants, finals_seconds / 3 / (finalist_count + 1));
    const auto winner = std::ranges::find_if(finalists, [&](const Finalist& finalist) {
      return std::ranges::count(found, finalist.config) > 0 &&
             finals.survives_awkward_shapes(finalist.config);
    });
    if (winner == finalists.end()) {
      search_.close();
      return without_number(row_, found.empty() ? Status::failed : Status::wrong,
                            fmt::format("none of {} kernels ran and passed verification", search_.tried()));
    }

    const auto before = std::ranges::find(finalists, present_, &Finalist::config);
    const bool better = before == finalists.end() ||
                        finals.gflops(*winner) > finals.gflops(*before) * (1 + least_gain) ||
                        (before != winner && !finals.survives_awkward_shapes(present_));
    // An unbeaten kernel is stored too: that marks the device as tuned, and renews a stale entry.
    const Config& kept = better ? winner->config : before->config;
    const gemm::Outcome alone = finals.time_alone(kept);
    if (!alone.fault) finals.store({kept, alone.timing});
    search_.close();

    Row result = row_;
    result.gemm->profile = {
        device_profile_name(device_.info()), ProfileLevel::device,
        better ? "the search found a faster kernel" : "the kernel from before is still the fastest"};
    result.details = {{"parameters", describe(kept)},
                      {"unit", std::string(name_of(unit_of(kept)))},
                      {"kernels_tried", std::to_string(search_.tried())},
                      {"found", fmt::format("{:.1f}", finals.gflops(*winner))}};
    if (before != finalists.end()) result.details["before"] = fmt::format("{:.1f}", finals.gflops(*before));
    return finished(result, alone, problem_, device_.info());
  }

 private:
  Session& session_;
  const Row& row_;
  double seconds_spent_;  ///< By earlier tries, each of which crashed or hung.
  Stopwatch clock_;
  Device& device_;
  Problem problem_;
  Config present_;
  gemm::KernelSearch search_;
};

}  // namespace

void run_tuning(Session& session, const Attempt& attempt, const GemmTask& task, const Settings& settings,
                double budget_seconds) {
  Row row = attempt.rows.front();
  session.working_on(row);
  GemmFitting fitting(settings.timeout_seconds);
  row.gemm->shape = fitting.sized(session, row, task).shape;
  const auto too_long = fitting.too_long(session, row);
  session.finish(too_long ? without_number(row, Status::skipped, *too_long)
                          : TuneRun(session, row, settings.gemm, attempt.seconds_spent).run(budget_seconds));
}

}  // namespace flopsmith
