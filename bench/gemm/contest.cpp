#include "bench/gemm/contest.hpp"

#include <map>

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
  std::vector<Subject> subjects;
  std::vector<Outcome*> timed;
  for (std::size_t i = 0; i < contestants.size(); ++i) {
    if (outcomes[i].fault) continue;
    const Contestant& contestant = contestants[i];
    subjects.push_back({contestant.device,
                        prepare(contestant, precision.data()).bind(contestant.multiplier, precision.data()),
                        contestant.on_turn});
    timed.push_back(&outcomes[i]);
  }
  const std::vector<Timing> timings = sample(subjects, rule);
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    subjects[i].on_turn();
    *timed[i] = {timings[i], matrices.at(subjects[i].device).verify(subjects[i].run, precision)};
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
