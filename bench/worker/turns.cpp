#include "bench/worker/turns.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <thread>

#include "bench/worker/card_lock.hpp"
#include "bench/worker/processor_use.hpp"
#include "bench/worker/stop_signals.hpp"
#include "bench/worker/worker.hpp"

namespace flopsmith {
namespace {

/// A management library that fails costs only its answer.
std::optional<std::string> ask_about_other_work(const DeviceInfo& gpu, double timeout_seconds) try {
  if (gpu.pci_address.empty()) return std::nullopt;
  Worker worker(own_worker_command());
  worker.ask(protocol::Survey{gpu});
  const protocol::Event event = worker.next(std::min(timeout_seconds, 10.0));
  const auto* note = std::get_if<protocol::Note>(&event);
  return note != nullptr ? std::optional(note->text) : std::nullopt;
} catch (const std::system_error&) {
  return std::nullopt;
}

/// A worker's compilers end themselves just after it, and then become our children. One that is stuck in a
/// driver may never go.
void wait_for_compilers() {
  for (const Stopwatch waited; waited.seconds() < 0.5;) {
    const pid_t ended = waitpid(-1, nullptr, WNOHANG);
    if (ended < 0) return;
    if (ended == 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

void take_turn(const CardPlan& planned, Run& run, RunObserver& observer) {
  const DeviceInfo& device = planned.card.selected.at(0);
  const auto note = [&](const std::optional<std::string>& text) {
    if (text) run.cautions.push_back({device.card, *text});
  };
  const CardLock lock(planned.card, [&](const std::string& text) { observer.held_up(text); });
  note(ask_about_other_work(device, run.settings.timeout_seconds));

  const ProcessorUse use;
  std::optional<Stopped> stopped;
  try {
    supervise({planned}, run.settings, observer);
  } catch (const Stopped& stop) {
    stopped = stop;
  }
  wait_for_compilers();
  if (device.type == DeviceType::cpu) note(use.caution());
  if (stopped) throw Stopped(*stopped);
}

}  // namespace

void supervise_in_turn(const Plan& plan, Run& run, RunObserver& observer) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  for (const CardPlan& planned : plan) {
    if (!planned.cases.empty()) take_turn(planned, run, observer);
  }
}

}  // namespace flopsmith
