#include "bench/queues/host_timing.hpp"

#include "bench/measure/stopwatch.hpp"
#include "bench/worker/compilers.hpp"

namespace flopsmith::queues {

double seconds_to_finish(Queue& queue, const Enqueue& work) {
  const Stopwatch clock;
  work();
  queue.finish();
  return clock.seconds();
}

std::vector<Timing> take_in_turn(std::span<const Trial> trials, bool quick,
                                 const std::function<void()>& alive) {
  const SamplingRule rule{
      .min_samples = quick ? 3 : 7, .small_spread = 0.005, .budget_seconds = quick ? 0.01 : 0.04};
  for (const Trial& trial : trials) {
    alive();
    trial();
  }
  std::vector<Timing> timings(trials.size(), {.timer = Timer::host});
  for (const Stopwatch elapsed; !rule.satisfied(timings, elapsed.seconds());) {
    alive();
    for (std::size_t i = 0; i < trials.size(); ++i) timings[i].samples.push_back(trials[i]());
  }
  return timings;
}

void finish_together(Session& session, const std::vector<Row>& rows, const Measure& measure) {
  const auto alive = [&] { session.working_on(rows.front()); };
  alive();
  await_compile_ahead(alive);
  try {
    for (const Row& row : measure(rows, alive)) session.finish(row);
  } catch (const WrongOutput& fault) {
    for (const Row& row : rows) session.finish(without_number(row, Status::wrong, fault.what()));
  }
}

}  // namespace flopsmith::queues
