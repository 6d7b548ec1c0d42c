#pragma once

#include <cstdint>

#include "kernels/gemm/problem.hpp"
#include "kernels/gemm/target.hpp"

namespace flopsmith::gemm {

/// What scheduling needs to know of a kernel. Times are in multiply-adds of one compute unit.
struct Tiling {
  int tile_m = 1;
  int tile_n = 1;
  int tile_k = 1;
  int resident = 1;
  bool may_split = false;
  double step_work = 1;     ///< What a work-group's step takes from a busy unit.
  double step_alone = 1;    ///< How long that step lasts on a unit with nothing else to run.
  double store_effort = 1;  ///< Scales the cost of writing a sum, and of gathering a partial one.
};

/// Which work-group sums what. The first `whole_tiles` tiles of C get one work-group each. The rest would
/// leave units idle, so their steps along k are laid end to end, `span` for each tile, and each further
/// work-group takes `share` of them. That is split-K when `share` divides `span`, and otherwise stream-K.
struct Schedule {
  std::int64_t whole_tiles = 0;
  std::int64_t split_tiles = 0;
  std::int64_t span = 1;
  std::int64_t share = 1;
  double cost = 0;

  [[nodiscard]] std::int64_t split_groups() const;
};

/// The cheapest schedule, by a model of the device.
Schedule schedule(const Tiling& tiling, const Problem& problem, const Target& target);

}  // namespace flopsmith::gemm
