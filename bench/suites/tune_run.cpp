#include "bench/suites/tune_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "bench/gemm/kernel_search.hpp"
#include "bench/gemm/refusal.hpp"
#include "bench/measure/stopwatch.hpp"
#include "bench/profiles/choice.hpp"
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
    const std::vector<Finalist> finalists = hold_finals(entrants, finals_seconds / 3);
    const auto winner = std::ranges::find_if(finalists, [&](const Finalist& finalist) {
      return std::ranges::count(found, finalist.config) > 0 && survives_awkward_shapes(finalist.config);
    });
    if (winner == finalists.end()) {
      search_.close();
      return without_number(row_, found.empty() ? Status::failed : Status::wrong,
                            fmt::format("none of {} kernels ran and passed verification", search_.tried()));
    }

    const auto before = std::ranges::find(finalists, present_, &Finalist::config);
    const bool better = before == finalists.end() || gflops(*winner) > gflops(*before) * (1 + least_gain) ||
                        (before != winner && !survives_awkward_shapes(present_));
    // An unbeaten kernel is stored too: that marks the device as tuned, and renews a stale entry.
    const Config& kept = better ? winner->config : before->config;
    const gemm::Outcome alone = time_alone(kept);
    if (!alone.fault) store({kept, alone.timing});
    search_.close();

    Row result = row_;
    result.gemm->profile = {
        device_profile_name(device_.info()), ProfileLevel::device,
        better ? "the search found a faster kernel" : "the kernel from before is still the fastest"};
    result.details = {{"parameters", describe(kept)},
                      {"unit", std::string(name_of(unit_of(kept)))},
                      {"kernels_tried", std::to_string(search_.tried())},
                      {"found", fmt::format("{:.1f}", gflops(*winner))}};
    if (before != finalists.end()) result.details["before"] = fmt::format("{:.1f}", gflops(*before));
    return finished(result, alone, problem_, device_.info());
  }

 private:
  struct Finalist {
    Config config;
    Timing timing;
  };

  [[nodiscard]] double gflops(const Finalist& finalist) const {
    return problem_.flops() / finalist.timing.median() / 1e9;
  }

  void turn_to(const Config& config) {
    session_.working_on(row_);
    search_.suspect(config);
    current_ = config;
  }

  /// Those that run and pass verification, fastest first.
  std::vector<Finalist> hold_finals(std::vector<Config> entrants, double seconds) {
    for (;;) {
      try {
        return ranked(entrants, seconds);
      } catch (const gemm::Refusal&) {
        std::erase(entrants, current_);
      }
    }
  }

  std::vector<Finalist> ranked(const std::vector<Config>& entrants, double seconds) {
    std::vector<Finalist> finalists;
    std::vector<gemm::Contestant> contestants;
    for (const Config& config : entrants) {
      turn_to(config);
      contestants.push_back(
          {&device_, gemm::build_generated(device_, config, problem_), [this, &config] { turn_to(config); }});
      finalists.push_back({config, {}});
    }
    const SamplingRule rule{
        .min_samples = 7, .small_spread = 0.001, .budget_seconds = seconds / (finalist_count + 1)};
    const auto outcomes = gemm::hold_contest(problem_, contestants, rule);
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      if (!outcomes[i].fault) finalists[i].timing = outcomes[i].timing;
    }
    std::erase_if(finalists, [](const Finalist& finalist) { return finalist.timing.samples.empty(); });
    std::ranges::stable_sort(finalists, {},
                             [](const Finalist& finalist) { return finalist.timing.median(); });
    return finalists;
  }

  /// A single element, ragged edges, a split along k, and aligned edges. A tuned kernel serves only its own
  /// transposition.
  bool survives_awkward_shapes(const Config& config) {
    constexpr std::array shapes{Shape{1, 1, 1}, Shape{263, 517, 71}, Shape{37, 19, 4099},
                                Shape{520, 264, 136}};
    return std::ranges::all_of(shapes, [&](const Shape& shape) {
      turn_to(config);
      const Problem awkward =
          gemm::problem_of(problem_.type, shape, row_.gemm->transposes, {.alpha = 0.7, .beta = -1.3});
      return gemm::unless_refused(
          [&] { return !gemm::verify(device_, gemm::build_generated(device_, config, awkward), awkward); },
          false);
    });
  }

  /// The finals keep the device busy for long enough to throttle it, so the figure that is stored is taken as
  /// the gemm suite will take it.
  gemm::Outcome time_alone(const Config& config) {
    turn_to(config);
    const gemm::Contestant contestant{&device_, gemm::build_generated(device_, config, problem_),
                                      [this] { session_.working_on(row_); }};
    return gemm::hold_contest(problem_, {&contestant, 1}, gemm_sampling(false)).front();
  }

  void store(const Finalist& finalist) {
    const DeviceInfo& info = device_.info();
    const Tuning tuning{row_.gemm->shape, row_.gemm->transposes, std::round(10 * gflops(finalist)) / 10,
                        info.name,        info.driver,           gemm::generator_version,
                        info.platform};
    store_kernel(device_profile_name(info), {row_.type, info.runtime, describe(finalist.config), tuning});
  }

  Session& session_;
  const Row& row_;
  double seconds_spent_;  ///< By earlier tries, each of which crashed or hung.
  Stopwatch clock_;
  Device& device_;
  Problem problem_;
  Config present_;
  Config current_;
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
