#include "kernels/gemm/tiled_schedule.hpp"

#include <algorithm>

#include "kernels/arithmetic.hpp"

namespace flopsmith::gemm {
namespace {

// In multiply-adds of one compute unit.
constexpr double launch_cost = 500e3;
constexpr double step_latency = 25e3;
constexpr double tile_latency = 300e3;
constexpr double stored_element = 30;
constexpr double partial_element = 60;
constexpr double local_read = 0.8;
constexpr double global_read = 6;

class CostModel {
 public:
  CostModel(const Tiled& tiled, const Target& target)
      : units_(std::max(1, target.compute_units)),
        resident_(tiled.resident),
        area_(static_cast<double>(tiled.tile_m) * tiled.tile_n),
        step_(area_ * tiled.tile_k *
              (1 + local_read * (1.0 / tiled.item_m + 1.0 / tiled.item_n) +
               global_read * (1.0 / tiled.tile_m + 1.0 / tiled.tile_n))) {}

  /// The busiest unit's time for work-groups that each take `steps` steps and store `stores` tiles.
  [[nodiscard]] double groups(std::int64_t count, std::int64_t steps, double stores) const {
    const auto on_unit = static_cast<double>(ceil_div(count, units_));
    const auto waves = static_cast<double>(ceil_div(count, units_ * resident_));
    return static_cast<double>(steps) * (on_unit * step_ + waves * step_latency) +
           stores * (on_unit * area_ * stored_element + waves * tile_latency);
  }

  [[nodiscard]] double split(const Schedule& schedule) const {
    const double stores = schedule.span % schedule.share == 0 ? 1 : 2;
    const auto count = schedule.split_groups();
    return groups(count, schedule.share, stores) + launch_cost +
           stores * static_cast<double>(count) * area_ * partial_element / static_cast<double>(units_);
  }

 private:
  std::int64_t units_;
  std::int64_t resident_;
  double area_;
  double step_;
};

}  // namespace

std::int64_t Schedule::split_groups() const { return ceil_div(split_tiles * span, share); }

Schedule schedule(const Tiled& tiled, const Problem& problem, const Target& target) {
  const std::int64_t tiles = ceil_div(problem.m, tiled.tile_m) * ceil_div(problem.n, tiled.tile_n);
  const std::int64_t steps = ceil_div(problem.k, tiled.tile_k);
  const CostModel model(tiled, target);
  Schedule best{.whole_tiles = tiles, .cost = model.groups(tiles, steps, 1)};
  if (tiled.stream_k == 0 || target.compute_units == 0) return best;

  const std::int64_t rest = tiles % (std::int64_t{target.compute_units} * tiled.resident);
  const auto consider = [&](std::int64_t span, std::int64_t share) {
    Schedule candidate{.whole_tiles = tiles - rest, .split_tiles = rest, .span = span, .share = share};
    candidate.cost = model.groups(candidate.whole_tiles, steps, 1) + model.split(candidate);
    if (share < steps && rest * span <= INT32_MAX / 2 && candidate.cost < best.cost) best = candidate;
  };
  if (rest == 0) return best;
  for (std::int64_t on_unit = 1; on_unit <= tiled.resident; ++on_unit) {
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
