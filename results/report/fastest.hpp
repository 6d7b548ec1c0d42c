#pragma once

#include "results/noise.hpp"
#include "results/report/card.hpp"

namespace flopsmith::report {

/// The fastest of the rows that have a speed on that runtime, or null.
inline const Row* fastest_on(Runtime runtime, const CardRows& card, const Rows& rows) {
  const Row* best = nullptr;
  for (const Row* row : rows) {
    if (!has_speed(*row) || card.devices.at(row->device)->runtime != runtime) continue;
    if (best == nullptr || speed_of(*row) > speed_of(*best)) best = row;
  }
  return best;
}

}  // namespace flopsmith::report
