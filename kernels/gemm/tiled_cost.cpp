#include "kernels/gemm/tiled_cost.hpp"

#include <algorithm>

#include "kernels/gemm/grid.hpp"

namespace flopsmith::gemm {
namespace {

// Fitted to timings on an H100, in multiply-adds of one compute unit.
constexpr double local_read = 0.77;
constexpr double copied_element = 2.4;
constexpr double copy_access = 9.4;
constexpr double step_latency = 1e3;
constexpr double copy_latency = 96e3;

constexpr int unit_lanes = 128;
constexpr int comfortable_addressing = 18;
/// A longer main loop overflows the instruction cache, which only a second work-group can hide.
constexpr int cached_multiply_adds = 1536;

}  // namespace

Tiling tiling_of(const Tiled& tiled, const Problem& problem, const Target& target) {
  double line = tiled.items() * (tiled.item_m * tiled.item_n + local_read * (tiled.item_m + tiled.item_n));
  for (const Operand& operand : operands(tiled, problem)) {
    line +=
        operand.tile_side * (copied_element + copy_access / copy_layout(tiled, operand, problem.type).width);
  }
  const double squeeze =
      std::max(1.0, (tiled.registers(problem.type, 2) + comfortable_addressing) /
                        static_cast<double>(register_budget(tiled.items(), tiled.resident, target)));
  const double words = static_cast<double>(size_of(problem.type)) / 4;
  const double work = line * tiled.tile_k * words * squeeze * squeeze;

  const double idle_lanes = std::max(1.0, static_cast<double>(unit_lanes) / tiled.items());
  const double fetch = tiled.item_m * tiled.item_n * tiled.tile_k > cached_multiply_adds ? 1.7 : 1;
  const double alone = std::max(work * idle_lanes * fetch + step_latency, copy_latency / (tiled.stages - 1));
  return {tiled.tile_m, tiled.tile_n, tiled.tile_k, tiled.resident, tiled.stream_k != 0, work, alone};
}

}  // namespace flopsmith::gemm
