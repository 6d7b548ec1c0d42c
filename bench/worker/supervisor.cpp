#include "bench/worker/supervisor.hpp"

#include <algorithm>
#include <map>

#include "bench/measure/stopwatch.hpp"
#include "bench/worker/worker.hpp"

namespace flopsmith {
namespace {

using namespace protocol;

// A device is given up after twelve crashes or three whole timeouts with no result between them. Crashes
// are cheap, and a driver may fail every kernel of one type yet run the next.
constexpr int strikes_allowed = 12;
constexpr int strikes_for_timeout = 4;

/// How one attempt went.
struct Outcome {
  Ended end;
  std::vector<Row> unfinished;
  std::optional<std::size_t> blamed;  ///< Among the unfinished rows.
  bool whole_timeout = false;
};

/// Runs the cases of one card, in as few workers as they allow.
class CardSupervisor {
 public:
  CardSupervisor(const Card& card, const Settings& settings, RunObserver& observer,
                 const CommandWords& command)
      : assignment_{card, settings}, observer_(observer), command_(command) {}

  void run(const PlannedCase& planned) {
    observer_.case_started(assignment_.card, planned);
    const Stopwatch spent;
    Measure request{planned.suite, planned.position, planned.name, {.rows = planned.rows}};
    std::vector<Row>& pending = request.attempt.rows;
    int retries = planned.retries;
    for (end_unmeasured(pending); !pending.empty(); end_unmeasured(pending)) {
      Outcome outcome = attempt(request);
      settle(outcome, retries);
      pending = std::move(outcome.unfinished);
      request.attempt.seconds_spent = spent.seconds();
    }
  }

 private:
  /// Ends the rows that need no worker, and takes them out.
  void end_unmeasured(std::vector<Row>& rows) {
    for (Row& row : std::exchange(rows, {})) {
      if (row.status == Status::skipped) {
        observer_.row_ended(row);
      } else if (strikes_[row.device] >= strikes_allowed) {
        const std::string reason = "not tried, as the device kept failing: " + last_failure_[row.device];
        observer_.row_ended(without_number(row, Status::failed, reason));
      } else {
        rows.push_back(std::move(row));
      }
    }
  }

  void ask(const Measure& request) {
    if (!worker_) worker_.emplace(command_).ask(assignment_);
    worker_->ask(request);
  }

  Outcome attempt(const Measure& request) {
    try {
      ask(request);
    } catch (const std::system_error& error) {
      return {{Ending::lost, std::string("cannot start a worker: ") + error.what()}, request.attempt.rows, 0};
    }
    return follow(request.attempt.rows);
  }

  Outcome follow(const std::vector<Row>& rows) {
    const double timeout = assignment_.settings.timeout_seconds;
    double patience = timeout;
    std::map<std::size_t, Row> open;
    for (const Row& row : rows) open.emplace(open.size(), row);
    std::optional<std::size_t> current;

    Event event;
    while (!std::holds_alternative<Ended>(event = worker_->next(patience))) {
      if (const auto* working = std::get_if<WorkingOn>(&event)) {
        current = working->position;
        patience = std::min(working->patience_seconds.value_or(timeout), timeout);
        observer_.sign_of_life();
      } else if (const auto* note = std::get_if<Note>(&event)) {
        observer_.noted(note->text);
      } else if (const auto* best = std::get_if<Improved>(&event)) {
        observer_.improved(best->gflops, best->kernels_tried);
      } else if (const auto* done = std::get_if<Finished>(&event); done && open.erase(done->position) > 0) {
        if (done->position == current) patience = timeout;
        if (done->row.measurement || done->row.status == Status::wrong) strikes_[done->row.device] = 0;
        observer_.row_ended(done->row);
      }
    }

    Outcome outcome{.end = std::get<Ended>(event)};
    outcome.whole_timeout = outcome.end.how == Ending::hung && patience == timeout;
    // An attempt that ends no row must cost one, or the case would never end.
    if (open.size() == rows.size()) outcome.blamed = 0;
    for (auto& [position, row] : open) {
      if (position == current) outcome.blamed = outcome.unfinished.size();
      outcome.unfinished.push_back(std::move(row));
    }
    return outcome;
  }

  /// Charges a failure to the case's retries or to a row, which then leaves `outcome.unfinished`.
  void settle(Outcome& outcome, int& retries) {
    const auto& [how, reason] = outcome.end;
    if (how == Ending::returned) {
      for (const Row& row : std::exchange(outcome.unfinished, {})) {
        observer_.row_ended(without_number(row, Status::failed, "its case ended without a result for it"));
      }
      return;
    }
    const bool fatal = how != Ending::threw;
    if (fatal) worker_.reset();
    if (!outcome.blamed) return;

    const auto blamed = outcome.unfinished.begin() + static_cast<std::ptrdiff_t>(*outcome.blamed);
    const bool retried = fatal && retries-- > 0;
    if (outcome.whole_timeout || (fatal && !retried)) {
      strikes_[blamed->device] += outcome.whole_timeout ? strikes_for_timeout : 1;
      last_failure_[blamed->device] = reason;
    }
    if (retried) return;
    observer_.row_ended(
        without_number(*blamed, how == Ending::hung ? Status::timeout : Status::failed, reason));
    outcome.unfinished.erase(blamed);
  }

  Assign assignment_;
  RunObserver& observer_;
  const CommandWords& command_;
  std::optional<Worker> worker_;
  std::map<int, int> strikes_;
  std::map<int, std::string> last_failure_;
};

}  // namespace

void supervise(const Plan& plan, const Settings& settings, RunObserver& observer,
               const CommandWords& worker) {
  for (const CardPlan& card : plan) {
    CardSupervisor supervisor(card.card, settings, observer, worker);
    for (const PlannedCase& planned : card.cases) supervisor.run(planned);
  }
}

}  // namespace flopsmith
