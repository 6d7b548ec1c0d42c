#include "bench/suites/sustained_case.hpp"

#include <algorithm>

#include "results/series.hpp"

namespace flopsmith {

const DeviceInfo& sustaining_device(const Card& card) {
  const auto cuda = std::ranges::find(card.selected, Runtime::cuda, &DeviceInfo::runtime);
  return cuda != card.selected.end() ? *cuda : card.selected.front();
}

Row sustained_row(Row row) {
  row.name += " sustained";
  row.series = series::sustained;
  return row;
}

Case sustained_case(const Case& planned, const Row& row, double seconds) {
  const Row sustained = sustained_row(row);
  return {.name = sustained.suite + ' ' + sustained.name,
          .rows = {sustained},
          .expected_seconds = seconds + 0.5,
          .run = planned.run};
}

bool is_sustained(const Row& row) { return row.series == series::sustained; }

bool is_sustained(const Case& planned) { return !planned.rows.empty() && is_sustained(planned.rows.front()); }

Row sustain(Session& session, const Settings& settings, const Stretch& stretch) {
  return sustain(settings.sustain_seconds.value(), stretch, std::bind_front(&Session::note, &session));
}

}  // namespace flopsmith
