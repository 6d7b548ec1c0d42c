#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "bench/gemm/kernel_search.hpp"
#include "bench/gemm/shapes.hpp"
#include "bench/measure/stopwatch.hpp"
#include "bench/profiles/choice.hpp"
#include "bench/suites/gemm_planning.hpp"
#include "results/error.hpp"

namespace flopsmith {
namespace {

using gemm::Config;
using gemm::Problem;

constexpr std::size_t finalist_count = 5;
/// A gain under this is noise, and the present kernel stays.
constexpr double least_gain = 0.003;

/// The profile asked for; or else the present kernel, and those that were measured on any other hardware.
std::vector<Config> seeds_for(const DeviceInfo& device, const Problem& problem,
                              const GemmSettings& settings) {
  if (!settings.profiles.empty()) {
    return {
        *choose_kernel(device, problem, requested_profile(settings.profiles.front(), device.type)).config};
  }
  std::vector<Config> seeds{*choose_kernel(device, problem).config};
  for (const Profile& profile : built_in_profiles()) {
    const auto config = choose_kernel(device, problem, profile).config;
    const bool measured =
        std::ranges::any_of(profile.kernels, [](const auto& kernel) { return kernel.tuning.has_value(); });
    if (config && measured) seeds.push_back(*config);
  }
  return seeds;
}

/// One search, from its seeds to the stored profile.
class TuneRun {
 public:
  TuneRun(Session& session, const Row& row, const GemmSettings& settings)
      : session_(session),
        row_(row),
        device_(session.device(row.device)),
        problem_(problem_of(row, settings)),
        present_(choose_kernel(device_.info(), problem_)),
        search_(device_, problem_, seeds_for(device_.info(), problem_, settings),
                {[this](std::optional<double> patience) { session_.working_on(row_, patience); },
                 [this](double gflops, int tried) {
                   session_.note(fmt::format("best {:.0f} GFLOP/s, at kernel {}", gflops, tried));
                 },
                 [this](const Source& source) { session_.compile_apart(device_.info(), source); }}) {}

  Row run(double budget_seconds, double seconds_spent) {
    const double finals_seconds = std::min(0.25 * budget_seconds, 2 + 0.06 * budget_seconds);
    auto finalists =
        search_.run([&] { return (seconds_spent + clock_.seconds()) / (budget_seconds - finals_seconds); });
    finalists.resize(std::min(finalists.size(), finalist_count));
    const std::vector<Config> found = finalists;
    if (std::ranges::count(finalists, *present_.config) == 0) finalists.push_back(*present_.config);

    session_.note("timing the finalists");
    const auto outcomes = time_finalists(finalists, finals_seconds / 3);
    const auto seconds = [&](const Config& config) {
      const auto& outcome =
          outcomes[static_cast<std::size_t>(std::ranges::find(finalists, config) - finalists.begin())];
      return outcome.fault ? tuner::unusable : outcome.timing.median();
    };
    std::vector<Config> order = found;
    std::ranges::stable_sort(order, {}, seconds);
    const auto winner = std::ranges::find_if(order, [&](const Config& config) {
      return seconds(config) < tuner::unusable && survives_awkward_shapes(config);
    });
    search_.close();
    if (winner == order.end()) {
      return without_number(row_, found.empty() ? Status::failed : Status::wrong,
                            fmt::format("none of {} kernels ran and passed verification", search_.tried()));
    }

    const auto index = static_cast<std::size_t>(std::ranges::find(finalists, *winner) - finalists.begin());
    Row result = row_;
    result.details = {{"parameters", describe(*winner)},
                      {"unit", std::string(name_of(unit_of(*winner)))},
                      {"kernels_tried", std::to_string(search_.tried())}};
    result = finished(result, outcomes[index], problem_, device_.info());
    const double before = seconds(*present_.config);
    result.gemm->profile = present_.use;
    if (before < tuner::unusable)
      result.details["before"] = fmt::format("{:.1f}", problem_.flops() / before / 1e9);
    const bool better = seconds(*winner) < before * (1 - least_gain);
    // An equal kernel is stored too: that marks the device as tuned, and renews a stale entry.
    const Config& kept = better ? *winner : *present_.config;
    store(kept, seconds(kept));
    result.details["stored"] = better ? "this kernel" : "the kernel from before, which is as fast or faster";
    return result;
  }

 private:
  std::vector<gemm::Outcome> time_finalists(const std::vector<Config>& finalists, double seconds) {
    std::vector<gemm::Contestant> contestants;
    for (const Config& config : finalists) {
      session_.working_on(row_);
      contestants.push_back({&device_, gemm::build_generated(device_, config, problem_),
                             [this] { session_.working_on(row_); }});
    }
    return gemm::hold_contest(problem_, contestants,
                              {.sample_seconds = 0.01,
                               .min_samples = 7,
                               .small_spread = 0.001,
                               .budget_seconds = seconds / static_cast<double>(finalists.size())});
  }

  /// Ragged edges, a split along k, and a single element, with and without alignment. A tuned kernel serves
  /// only its own transposition.
  bool survives_awkward_shapes(const Config& config) {
    bool survived = true;
    search_.at_risk(config, [&] {
      for (const Shape& shape :
           {Shape{1, 1, 1}, Shape{263, 517, 71}, Shape{37, 19, 4099}, Shape{516, 260, 132}}) {
        session_.working_on(row_);
        const Problem awkward =
            gemm::problem_of(problem_.type, shape, row_.gemm->transposes, {.alpha = 0.7, .beta = -1.3});
        survived =
            survived && !gemm::verify(device_, gemm::build_generated(device_, config, awkward), awkward);
      }
    });
    return survived;
  }

  void store(const Config& config, double seconds) {
    const DeviceInfo& info = device_.info();
    const Tuning tuning{
        row_.gemm->shape, row_.gemm->transposes, std::round(problem_.flops() / seconds / 1e8) / 10,
        info.name,        info.driver,           gemm::generator_version};
    store_kernel(device_profile_name(info), {row_.type, info.runtime, describe(config), tuning});
  }

  Session& session_;
  const Row& row_;
  Stopwatch clock_;
  Device& device_;
  Problem problem_;
  Choice present_;
  gemm::KernelSearch search_;
};

Row planned_row(const GemmTask& task, const DeviceInfo& device, const GemmSettings& settings) {
  Row row = task.row("tune", device);
  row.name = "tune " + row.name;
  if (const auto reason = gemm_type_unavailable(task.type, device))
    return without_number(row, Status::skipped, *reason);
  const Problem problem = problem_of(row, settings);
  std::vector<Choice> needed{choose_kernel(device, problem)};
  for (const std::string& name : settings.profiles) {
    needed.push_back(choose_kernel(device, problem, requested_profile(name, device.type)));
  }
  const auto lacking = std::ranges::find_if(needed, [](const Choice& choice) { return !choice.config; });
  return lacking == needed.end() ? row : without_number(row, Status::skipped, lacking->use.reason);
}

}  // namespace

std::vector<Case> plan_tune(const Card& card, const Settings& settings) {
  if (settings.gemm.profiles.size() > 1) throw InputError("tune starts from one --profile, not several");
  check_storable(device_profile_name(card.selected.front()));
  std::vector<Case> cases;
  for (const GemmTask& task :
       gemm_tasks(card, settings, settings.tune.all_classes ? gemm::class_shapes : nullptr)) {
    for (const DeviceInfo& device : card.selected) {
      Case next{
          .name = "tune " + task.name(), .rows = {planned_row(task, device, settings.gemm)}, .retries = 20};
      refuse_if_too_big(next, card);
      cases.push_back(std::move(next));
    }
  }
  const auto searches = std::ranges::count_if(
      cases, [](const Case& next) { return next.rows.front().status != Status::skipped; });
  const double budget =
      settings.tune.budget_seconds / static_cast<double>(std::max<std::ptrdiff_t>(searches, 1));
  for (Case& next : cases) {
    next.expected_seconds = budget;
    next.run = [budget, gemm = settings.gemm](Session& session, const Attempt& attempt) {
      session.working_on(attempt.rows.front());
      session.finish(TuneRun(session, attempt.rows.front(), gemm).run(budget, attempt.seconds_spent));
    };
  }
  return cases;
}

}  // namespace flopsmith
