#include "kernels/gemm/schedule.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/arithmetic.hpp"

namespace flopsmith::gemm {
namespace {

// Fitted to timings on an H100, in multiply-adds of one compute unit.
constexpr double launch_cost = 750e3;
constexpr double tile_latency = 350e3;
constexpr double stored_element = 10;
constexpr double partial_element = 15;
constexpr double gathered_part = 15e3;

class CostModel {
 public:
  CostModel(const Tiling& tiling, const Target& target)
      : tiling_(tiling),
        units_(std::max(1, target.compute_units)),
        tile_effort_(tiling.store_effort * tiling.tile_m * tiling.tile_n) {}

  /// The busiest unit's time for work-groups that each take `steps` steps and store `stores` tiles.
  [[nodiscard]] double groups(std::int64_t count, std::int64_t steps, double stores) const {
    const auto on_unit = static_cast<double>(ceil_div(count, units_));
    const auto waves = static_cast<double>(ceil_div(count, units_ * tiling_.resident));
    // A unit is bound by its work or by each work-group's latency, with a soft change between the two.
    const double step =
        std::pow(std::pow(on_unit * tiling_.step_work, 8) + std::pow(waves * tiling_.step_alone, 8), 0.125);
    return static_cast<double>(steps) * step +
           stores * (on_unit * tile_effort_ * stored_element + waves * tile_latency);
  }

  [[nodiscard]] double split(const Schedule& schedule) const {
    const double stores = schedule.span % schedule.share == 0 ? 1 : 2;
    const auto count = schedule.split_groups();
    return groups(count, schedule.share, stores) + launch_cost +
           stores * static_cast<double>(count) * tile_effort_ * partial_element /
               static_cast<double>(units_) +
           gathered_part * static_cast<double>(schedule.span) / static_cast<double>(schedule.share);
  }

 private:
  Tiling tiling_;
  std::int64_t units_;
  double tile_effort_;
};

}  // namespace

std::int64_t Schedule::split_groups() const { return ceil_div(split_tiles * span, share); }

Schedule schedule(const Tiling& tiling, const Problem& problem, const Target& target) {
  const std::int64_t tiles = ceil_div(problem.m, tiling.tile_m) * ceil_div(problem.n, tiling.tile_n);
  const std::int64_t steps = ceil_div(problem.k, tiling.tile_k);
  const CostModel model(tiling, target);
  Schedule best{.whole_tiles = tiles, .cost = model.groups(tiles, steps, 1)};
  if (!tiling.may_split || target.compute_units == 0) return best;

  const std::int64_t rest = tiles % (std::int64_t{target.compute_units} * tiling.resident);
  const auto consider = [&](std::int64_t span, std::int64_t share) {
    Schedule candidate{.whole_tiles = tiles - rest, .split_tiles = rest, .span = span, .share = share};
    candidate.cost = model.groups(candidate.whole_tiles, steps, 1) + model.split(candidate);
    if (share < steps && rest * span <= INT32_MAX / 2 && candidate.cost < best.cost) best = candidate;
  };
  if (rest == 0) return best;
  for (std::int64_t on_unit = 1; on_unit <= tiling.resident; ++on_unit) {
    const std::int64_t groups = on_unit * target.compute_units;
    consider(steps, ceil_div(rest * steps, groups));
    for (std::int64_t parts = groups / rest; parts > 1; parts /= 2) {
      const std::int64_t share = ceil_div(steps, parts);
      consider(round_up(steps, share), share);
    }
  }
  return best;
}

}  // namespace flopsmith::gemm
