#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "bench/gemm/contest.hpp"
#include "bench/gemm/generated.hpp"
#include "bench/gemm/shapes.hpp"
#include "bench/peers/peer.hpp"
#include "bench/profiles/choice.hpp"
#include "bench/suites/gemm_planning.hpp"

namespace flopsmith {
namespace {

gemm::Config config_of(const Row& row) { return gemm::parse_config(row.details.at("parameters")); }

/// Measures the GEMM cases of one card.
class GemmRun {
 public:
  explicit GemmRun(const Settings& settings)
      : settings_(settings.gemm), rule_(gemm_sampling(settings.quick)) {}

  /// The rows have one problem.
  void run(Session& session, std::span<const Row> rows) {
    const gemm::Problem problem = problem_of(rows.front(), settings_);
    std::vector<const Row*> entered;
    std::vector<gemm::Contestant> contestants;
    for (const Row& row : rows) {
      session.working_on(row);
      Device& device = session.device(row.device);
      try {
        contestants.push_back(
            {&device, multiplier_for(row, device, problem), [&] { session.working_on(row); }});
        entered.push_back(&row);
      } catch (const PeerMissing& missing) {
        session.finish(without_number(row, Status::skipped, missing.what()));
      }
    }
    const auto outcomes = gemm::hold_contest(problem, contestants, rule_);
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      Row row = *entered[i];
      const auto peer = peers_.find({row.device, row.gemm->implementation});
      if (peer != peers_.end()) row.gemm->version = peer->second->version();
      session.finish(finished(row, outcomes[i], problem, contestants[i].device->info()));
    }
  }

 private:
  gemm::Multiplier multiplier_for(const Row& row, Device& device, const gemm::Problem& problem) {
    if (row.gemm->profile) {
      return gemm::build_generated(device, config_of(row), problem);
    }
    const std::pair key(row.device, row.gemm->implementation);
    if (!peers_.contains(key)) {
      peers_.emplace(key, std::ranges::find(known_peers(), key.second, &PeerEntry::name)->open(device));
    }
    return std::bind_front(&Peer::bind, peers_.at(key).get());
  }

  GemmSettings settings_;
  SamplingRule rule_;
  std::map<std::pair<int, std::string>, std::unique_ptr<Peer>> peers_;
};

Row generated_row(Row row, const Choice& choice) {
  row.gemm->profile = choice.use;
  if (!choice.config) return without_number(row, Status::skipped, choice.use.reason);
  row.details["parameters"] = describe(*choice.config);
  row.details["unit"] = name_of(unit_of(*choice.config));
  return row;
}

/// Ours on the device, once for each profile asked for.
std::vector<Row> generated_rows(const DeviceInfo& device, const GemmTask& task,
                                const GemmSettings& settings) {
  const Row plain = task.row("gemm", device);
  if (const auto reason = gemm_type_unavailable(task.type, device)) {
    return {without_number(plain, Status::skipped, *reason)};
  }
  const gemm::Problem problem = problem_of(plain, settings);
  if (settings.profiles.empty()) return {generated_row(plain, choose_kernel(device, problem))};
  std::vector<Row> rows;
  for (const std::string& name : settings.profiles) {
    Row row = generated_row(plain, choose_kernel(device, problem, requested_profile(name, device.type)));
    // A file's folder is private, and two files may share their name.
    row.name += " profile=" + row.gemm->profile->name;
    if (std::ranges::find(rows, row.name, &Row::name) != rows.end()) {
      row.gemm->profile->name += fmt::format("#{}", rows.size() + 1);
      row.name += fmt::format("#{}", rows.size() + 1);
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

Row peer_row(const PeerEntry& peer, const Card& card, const GemmTask& task) {
  std::vector<DeviceInfo> devices = card.selected;
  devices.insert(devices.end(), card.others.begin(), card.others.end());
  const auto found = std::ranges::find(devices, peer.runtime, &DeviceInfo::runtime);
  const DeviceInfo& device = found != devices.end() ? *found : devices.front();
  Row row = task.row("gemm", device);
  row.name += fmt::format(" {}", peer.name);
  row.gemm->implementation = peer.name;
  if (found == devices.end()) {
    const auto needs =
        peer.runtime == Runtime::host ? "a CPU" : fmt::format("the {} runtime", name_of(peer.runtime));
    return without_number(row, Status::skipped,
                          fmt::format("{} needs {}, which this device lacks", peer.name, needs));
  }
  const auto scalar = scalar_named(task.type);
  if (scalar && is_narrow(*scalar) && !peer.knows_matrix_units) {
    return without_number(row, Status::skipped,
                          fmt::format("{} is compared in float and double only", peer.name));
  }
  if (const auto reason = gemm_type_unavailable(task.type, device))
    return without_number(row, Status::skipped, *reason);
  // A library does not say whether it used the matrix units.
  if (!peer.knows_matrix_units || matrix_type_unavailable(task.type, device))
    row.details["unit"] = name_of(Unit::fma);
  return row;
}

std::vector<Source> sources_of(const std::vector<Row>& rows, const GemmSettings& settings,
                               const DeviceInfo& device) {
  std::vector<Source> sources;
  for (const Row& row : rows) {
    if (row.device != device.index || row.status == Status::skipped || !row.gemm->profile) continue;
    sources.push_back(plan(config_of(row), problem_of(row, settings), gemm::target_of(device)).job.source);
  }
  return sources;
}

std::vector<Case> cases_for(const Card& card, const Settings& settings, const std::shared_ptr<GemmRun>& run) {
  std::vector<Case> cases;
  for (const GemmTask& task :
       gemm_tasks(card, settings, settings.gemm.sweep ? gemm::sweep_shapes : nullptr)) {
    Case next{.name = "gemm " + task.name(),
              .run = [run](Session& session, const Attempt& attempt) { run->run(session, attempt.rows); }};
    for (const DeviceInfo& device : card.selected) {
      for (Row& row : generated_rows(device, task, settings.gemm)) next.rows.push_back(std::move(row));
    }
    for (const PeerEntry& peer : known_peers()) {
      if (std::ranges::count(settings.gemm.peers, peer.name) > 0)
        next.rows.push_back(peer_row(peer, card, task));
    }
    next.expected_seconds = (settings.quick ? 1.0 : 1.8) * static_cast<double>(next.rows.size());
    refuse_if_too_big(next, card);
    next.likely_sources = std::bind_front(sources_of, next.rows, settings.gemm);
    cases.push_back(std::move(next));
  }
  return cases;
}

}  // namespace

std::vector<Case> plan_gemm(const Card& card, const Settings& settings) {
  const auto run = std::make_shared<GemmRun>(settings);
  std::vector<Case> cases = cases_for(card, settings, run);
  if (!adds_half(settings)) return cases;

  Settings half = settings;
  half.types = {"half"};
  for (Case& next : cases_for(card, half, run)) {
    // Nobody asked for these rows, so those that cannot run need no reason.
    std::erase_if(next.rows, [](const Row& row) { return row.status == Status::skipped; });
    if (!next.rows.empty() && next.rows.front().gemm->profile) cases.push_back(std::move(next));
  }
  return cases;
}

}  // namespace flopsmith
