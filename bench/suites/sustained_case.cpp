#include "bench/suites/sustained_case.hpp"

#include <algorithm>

#include "results/series.hpp"

namespace flopsmith {

const DeviceInfo& sustaining_device(const Card& card) {
  const auto cuda = std::ranges::find(card.selected, Runtime::cuda, &DeviceInfo::runtime);
  return cuda != card.selected.end() ? *cuda : card.selected.front();
}

Case sustained_case(Row row, double seconds, SustainedRun run) {
  row.name += " sustained";
  row.series = series::sustained;
  return {.name = row.suite + ' ' + row.name,
          .rows = {row},
          .expected_seconds = seconds + 0.5,
          .run = [seconds, run = std::move(run)](Session& session, const Attempt& attempt) {
            const Row& planned = attempt.rows.front();
            session.working_on(planned);
            session.finish(run(session, planned, [&](const Stretch& stretch) {
              return sustain(seconds, stretch, std::bind_front(&Session::note, &session));
            }));
          }};
}

bool is_sustained(const Case& planned) {
  return !planned.rows.empty() && planned.rows.front().series == series::sustained;
}

}  // namespace flopsmith
