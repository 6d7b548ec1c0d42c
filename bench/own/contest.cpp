#include "bench/own/contest.hpp"

#include <fmt/core.h>

#include <list>

#include "bench/own/batch.hpp"
#include "results/hardware/share.hpp"

namespace flopsmith::own {
namespace {

struct Entrant {
  Row row;
  std::optional<Trial> trial;
  std::optional<Batch> batch;
  Timing timing;
  std::string disagreement;
};

class Contest {
 public:
  Contest(Session& session, std::span<const Row> rows, const Variant& variant)
      : session_(session), variant_(variant), inputs_(variant, [&] { session.working_on(rows.front()); }) {
    for (const Row& row : rows) entrants_.emplace_back().row = row;
  }

  void check() {
    each([this](Entrant& entrant) {
      const auto alive = [this, &entrant] { session_.working_on(entrant.row); };
      entrant.trial.emplace(session_.device(entrant.row.device), inputs_, variant_.kernel, alive);
      if (variant_.reference) check_by_reference(entrant);
    });
    if (variant_.reference) return;
    for (Entrant& entrant : entrants_) check_by_others(entrant);
    each([](const Entrant& entrant) {
      if (!entrant.disagreement.empty()) throw WrongOutput(entrant.disagreement);
    });
  }

  void time(bool quick) {
    // The same number on each runtime, so that all meet the caches alike.
    std::size_t launches = 1;
    double longest_seconds = 0;
    for (const Entrant& entrant : entrants_) {
      launches = std::max(launches, Batch::launches_for(*entrant.trial));
      longest_seconds = std::max(longest_seconds, entrant.trial->rough_seconds);
    }
    // One runtime may be far slower than the other.
    while (launches > 1 && static_cast<double>(launches) * longest_seconds > 0.2) launches /= 2;
    each([&](Entrant& entrant) { entrant.batch.emplace(*entrant.trial, launches); });

    std::vector<Subject> subjects;
    for (Entrant& entrant : entrants_) subjects.push_back(entrant.batch->subject());
    const auto timings = sample(subjects, {.sample_seconds = 0,
                                           .min_samples = quick || longest_seconds > 0.2 ? 3 : 11,
                                           .budget_seconds = quick ? 0.05 : 0.3});
    auto timing = timings.begin();
    each([&](Entrant& entrant) { session_.finish(measured(entrant, entrant.batch->conclude(*timing++))); });
  }

 private:
  /// An entrant that fails the step ends there, and the others go on.
  void each(const std::function<void(Entrant&)>& step) {
    entrants_.remove_if([&](Entrant& entrant) {
      session_.working_on(entrant.row);
      try {
        step(entrant);
        return false;
      } catch (const WrongOutput& error) {
        session_.finish(without_number(entrant.row, Status::wrong, error.what()));
      } catch (const DeviceLost&) {
        throw;
      } catch (const DeviceError& error) {
        session_.finish(without_number(entrant.row, Status::failed, error.what()));
      }
      return true;
    });
  }

  void check_by_reference(Entrant& entrant) const {
    const Trial& trial = *entrant.trial;
    const std::string name = "the reference " + variant_.reference->launch.entry;
    std::optional<Trial> reference;
    try {
      reference.emplace(trial.device, inputs_, *variant_.reference, trial.alive);
    } catch (const DeviceLost& error) {
      throw DeviceLost(fmt::format("{} failed: {}", name, error.what()));
    } catch (const std::runtime_error& error) {
      throw DeviceError(fmt::format("{} failed: {}", name, error.what()));
    }
    trial.check_against(*reference, name);
    entrant.row.details["checked_against"] = name;
  }

  void check_by_others(Entrant& entrant) const {
    for (const Entrant& other : entrants_) {
      if (&other == &entrant) continue;
      try {
        // Both ways, because the tolerance follows the expected values, and the verdict must be one for both.
        entrant.trial->check_against(*other.trial, name_of(other.trial->device.info().runtime));
        other.trial->check_against(*entrant.trial, name_of(entrant.trial->device.info().runtime));
        entrant.row.details["checked_against"] = "the other runtime";
      } catch (const WrongOutput& error) {
        entrant.disagreement = fmt::format("the runtimes disagree: {}", error.what());
      }
    }
  }

  [[nodiscard]] Row measured(const Entrant& entrant, const Timing& timing) const {
    const DeviceInfo& device = entrant.trial->device.info();
    const double value = variant_.bytes ? *variant_.bytes / timing.median() / 1e9 : timing.median() * 1e6;
    Row row = variant_.flops ? with_flop_rate(entrant.row, timing, *variant_.flops, device)
                             : with_value(entrant.row, timing, value);
    if (!variant_.flops && variant_.bytes)
      row.measurement->peak_percent = percent_of_peak(value, device.peak_gbps);
    if (!row.details.contains("checked_against")) {
      row.status = Status::unchecked;
      row.reason = "no other runtime gave a result to compare with. Name a plain kernel with --reference";
    }
    return row;
  }

  Session& session_;
  const Variant& variant_;
  Inputs inputs_;
  std::list<Entrant> entrants_;
};

}  // namespace

void hold_contest(Session& session, std::span<const Row> rows, const Variant& variant, bool quick) {
  Contest contest(session, rows, variant);
  contest.check();
  contest.time(quick);
}

}  // namespace flopsmith::own
