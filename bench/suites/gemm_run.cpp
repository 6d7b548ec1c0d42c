#include "bench/suites/gemm_run.hpp"

#include <algorithm>

#include "bench/gemm/endurance.hpp"
#include "bench/gemm/refusal.hpp"
#include "bench/suites/sustained_case.hpp"

namespace flopsmith {

namespace {

Row sustained_product(Session& session, const Settings& settings, const Row& planned,
                      const gemm::Contestant& contestant) {
  const gemm::Problem problem = problem_of(planned, settings.gemm);
  gemm::Endurance endurance(problem, contestant);
  const Row row = sustain(session, settings, [&](const SamplingRule& rule) {
    return finished(planned, endurance.stretch(rule), problem, contestant.device->info());
  });
  const gemm::Fault fault = row.measurement ? endurance.check_exactly() : std::nullopt;
  return fault ? without_number(row, Status::wrong, "after the load, " + *fault) : row;
}

}  // namespace

Row generated_row(Row row, const Choice& choice) {
  row.gemm->profile = choice.use;
  if (!choice.config) return without_number(row, Status::skipped, choice.use.reason);
  row.details["parameters"] = describe(*choice.config);
  row.details["unit"] = name_of(unit_of(*choice.config));
  return row;
}

gemm::Config config_of(const Row& generated) {
  return gemm::parse_config(generated.details.at("parameters"));
}

GemmRun::GemmRun(const Settings& settings)
    : settings_(settings), rule_(gemm_sampling(settings.quick)), fitting_(settings.timeout_seconds) {
  rule_.awaits_power = !settings.quick && !settings.gemm.sweep;
}

void GemmRun::run(Session& session, std::vector<Row> rows) {
  // The rows are all on one card, and no peer is so much faster than ours that it could run where ours
  // cannot.
  if (const Row& first = rows.front(); first.gemm->profile) {
    if (const auto reason = fitting_.too_long(session, first)) {
      for (const Row& row : rows) session.finish(without_number(row, Status::skipped, *reason));
      return;
    }
  }
  for (Row* current = rows.data();;) {
    try {
      return hold_contest(session, rows, current);
    } catch (const gemm::Refusal& refusal) {
      step_down(session, *current, refusal.what());
    }
  }
}

void GemmRun::hold_contest(Session& session, std::span<Row> rows, Row*& current) {
  const gemm::Problem problem = problem_of(rows.front(), settings_.gemm);
  std::vector<const Row*> entered;
  std::vector<gemm::Contestant> contestants;
  for (Row& row : rows) {
    const auto turn = [&] { session.working_on(*(current = &row)); };
    turn();
    Device& device = session.device(row.device);
    try {
      contestants.push_back({&device, multiplier_for(row, device), turn});
      entered.push_back(&row);
    } catch (const PeerMissing& missing) {
      session.finish(without_number(row, Status::skipped, missing.what()));
    }
  }
  const bool sustained = is_sustained(rows.front());
  const auto outcomes =
      sustained ? std::vector<gemm::Outcome>{} : gemm::hold_contest(problem, contestants, rule_);
  for (std::size_t i = 0; i < entered.size(); ++i) {
    Row row = *entered[i];
    const auto peer = peers_.find({row.device, row.gemm->implementation});
    if (peer != peers_.end()) row.gemm->version = peer->second->version();
    session.finish(sustained ? sustained_product(session, settings_, row, contestants[i])
                             : finished(row, outcomes[i], problem, contestants[i].device->info()));
  }
}

gemm::Multiplier GemmRun::multiplier_for(const Row& row, Device& device) {
  if (row.gemm->profile)
    return gemm::build_generated(device, config_of(row), problem_of(row, settings_.gemm));
  const std::pair key(row.device, row.gemm->implementation);
  if (!peers_.contains(key)) {
    peers_.emplace(key, std::ranges::find(known_peers(), key.second, &PeerEntry::name)->open(device));
  }
  return std::bind_front(&Peer::bind, peers_.at(key).get());
}

void GemmRun::step_down(Session& session, Row& row, std::string refusal) {
  const DeviceInfo& device = session.device(row.device).info();
  const std::string first_refusal = refusal;
  for (;;) {
    const Choice choice =
        choose_instead(device, problem_of(row, settings_.gemm), *row.gemm->profile, refusal);
    if (!choice.config) throw DeviceError(first_refusal);
    row = generated_row(row, choice);
    try {
      const auto too_long = fitting_.too_long(session, row, *choice.config);
      if (!too_long) return;
      throw DeviceError(first_refusal + ". With " + choice.use.name + " instead, " + *too_long);
    } catch (const gemm::Refusal& again) {
      refusal = again.what();
    }
  }
}

}  // namespace flopsmith
