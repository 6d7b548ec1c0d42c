#include "bench/suites/gemm_finals.hpp"

#include <algorithm>
#include <cmath>

#include "bench/gemm/generated.hpp"
#include "bench/gemm/refusal.hpp"
#include "bench/gemm/shapes.hpp"
#include "bench/profiles/choice.hpp"

namespace flopsmith {

using gemm::Config;
using gemm::Problem;

GemmFinals::GemmFinals(Session& session, const Row& row, const Problem& problem,
                       std::function<void(const Config&)> on_turn)
    : session_(session),
      row_(row),
      device_(session.device(row.device)),
      problem_(problem),
      on_turn_(std::move(on_turn)) {}

double GemmFinals::gflops(const Finalist& finalist) const {
  return problem_.flops() / finalist.timing.median() / 1e9;
}

void GemmFinals::turn_to(const Config& config) {
  session_.working_on(row_);
  if (on_turn_) on_turn_(config);
  current_ = config;
}

std::vector<Finalist> GemmFinals::hold(std::vector<Config> entrants, double seconds_each) {
  for (;;) {
    try {
      return ranked(entrants, seconds_each);
    } catch (const gemm::Refusal&) {
      std::erase(entrants, current_);
    }
  }
}

std::vector<Finalist> GemmFinals::ranked(const std::vector<Config>& entrants, double seconds_each) {
  std::vector<Finalist> finalists;
  std::vector<gemm::Contestant> contestants;
  for (const Config& config : entrants) {
    turn_to(config);
    contestants.push_back(
        {&device_, gemm::build_generated(device_, config, problem_), [this, &config] { turn_to(config); }});
    finalists.push_back({config, {}});
  }
  const SamplingRule rule{.min_samples = 7, .small_spread = 0.001, .budget_seconds = seconds_each};
  const auto outcomes = gemm::hold_contest(problem_, contestants, rule);
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (!outcomes[i].fault) finalists[i].timing = outcomes[i].timing;
  }
  std::erase_if(finalists, [](const Finalist& finalist) { return finalist.timing.samples.empty(); });
  std::ranges::stable_sort(finalists, {}, [](const Finalist& finalist) { return finalist.timing.median(); });
  return finalists;
}

bool GemmFinals::survives_awkward_shapes(const Config& config) {
  constexpr std::array shapes{Shape{1, 1, 1}, Shape{263, 517, 71}, Shape{37, 19, 4099}, Shape{520, 264, 136}};
  return std::ranges::all_of(shapes, [&](const Shape& shape) {
    turn_to(config);
    const Problem awkward =
        gemm::problem_of(problem_.type, shape, row_.gemm->transposes, {.alpha = 0.7, .beta = -1.3});
    return gemm::unless_refused(
        [&] { return !gemm::verify(device_, gemm::build_generated(device_, config, awkward), awkward); },
        false);
  });
}

gemm::Outcome GemmFinals::time_alone(const Config& config) {
  turn_to(config);
  const gemm::Contestant contestant{&device_, gemm::build_generated(device_, config, problem_),
                                    [this] { session_.working_on(row_); }};
  return gemm::hold_contest(problem_, {&contestant, 1}, gemm_sampling(false)).front();
}

void GemmFinals::store(const Finalist& finalist) const {
  const DeviceInfo& info = device_.info();
  const Tuning tuning{row_.gemm->shape, row_.gemm->transposes, std::round(10 * gflops(finalist)) / 10,
                      info.name,        info.driver,           gemm::generator_version,
                      info.platform};
  store_kernel(device_profile_name(info), {row_.type, info.runtime, describe(finalist.config), tuning});
}

}  // namespace flopsmith
