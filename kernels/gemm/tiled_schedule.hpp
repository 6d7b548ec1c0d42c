#pragma once

#include <cstdint>

#include "kernels/gemm/problem.hpp"
#include "kernels/gemm/tiled_layout.hpp"

namespace flopsmith::gemm {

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
Schedule schedule(const Tiled& tiled, const Problem& problem, const Target& target);

}  // namespace flopsmith::gemm
