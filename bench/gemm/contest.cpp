#include "bench/gemm/contest.hpp"

#include <deque>
#include <map>

#include "bench/gemm/audit.hpp"

namespace flopsmith::gemm {

std::vector<Outcome> hold_contest(const Problem& problem, std::span<const Contestant> contestants,
                                  const SamplingRule& rule) {
  std::map<Device*, Matrices> matrices;
  std::map<Device*, DataKind> loaded;
  const auto prepare = [&](const Contestant& contestant, const TestData& data) -> Matrices& {
    contestant.on_turn();
    auto [entry, fresh] = matrices.try_emplace(contestant.device, *contestant.device, problem);
    if (fresh || loaded[contestant.device] != data.kind()) entry->second.load(data);
    loaded[contestant.device] = data.kind();
    return entry->second;
  };

  std::vector<Outcome> outcomes;
  const ExactCheck exact(problem);
  for (const Contestant& contestant : contestants) {
    Matrices& on_device = prepare(contestant, exact.data());
    outcomes.push_back(
        {.fault = on_device.verify(on_device.bind(contestant.multiplier, exact.data()), exact)});
  }

  const PrecisionCheck precision(problem);
  // However few the samples, about this many runs are witnesses.
  constexpr int witnesses_in_all = 72;
  const Audit::Means means{witnesses_in_all / rule.min_samples, static_cast<int>(contestants.size())};
  std::deque<Audit> audits;
  std::vector<Subject> subjects;
  std::vector<Outcome*> timed;
  for (std::size_t i = 0; i < contestants.size(); ++i) {
    if (outcomes[i].fault) continue;
    const Contestant& contestant = contestants[i];
    Audit& audit = audits.emplace_back(prepare(contestant, precision.data()), contestant.multiplier,
                                       precision.data(), means);
    subjects.push_back(
        {contestant.device, audit.run(), contestant.on_turn, std::bind_front(&Audit::take_batch, &audit)});
    timed.push_back(&outcomes[i]);
  }
  const std::vector<Timing> timings = sample(subjects, rule);
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    subjects[i].on_turn();
    const Fault in_product = matrices.at(subjects[i].device).verify(subjects[i].run, precision);
    *timed[i] = {timings[i], in_product ? in_product : audits[i].fault()};
  }
  return outcomes;
}

Fault verify(Device& device, const Multiplier& multiplier, const Problem& problem) {
  Matrices matrices(device, problem);
  const auto pass = [&](const auto& check) {
    matrices.load(check.data());
    return matrices.verify(matrices.bind(multiplier, check.data()), check);
  };
  if (auto fault = pass(ExactCheck(problem))) return fault;
  return pass(PrecisionCheck(problem));
}

}  // namespace flopsmith::gemm
