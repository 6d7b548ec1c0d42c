#include "kernels/gemm/tiled_layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace flopsmith::gemm {
namespace {

constexpr int warp_size = 32;

std::optional<std::string> reject_geometry(const Tiled& t) {
  if (t.tile_m % t.item_m != 0) return "item_m does not divide tile_m";
  if (t.tile_n % t.item_n != 0) return "item_n does not divide tile_n";
  if (t.lanes() % t.lanes_m != 0 || t.items_m() % t.lanes_m != 0 || t.items_n() % t.lanes_n() != 0) {
    return fmt::format("warps of {} lanes, {} of them along m, do not tile {}x{} work-items", t.lanes(),
                       t.lanes_m, t.items_m(), t.items_n());
  }
  if (t.lane_pairs != 0 && t.lanes_n() % 2 != 0) return "lane_pairs needs an even number of lanes along n";
  if ((t.fma_along_n != 0 ? t.item_m : t.item_n) % t.fma_strip != 0) {
    return "fma_strip does not divide the work-item's tile";
  }
  if (t.async == 0 && t.stages != 2) return "more than 2 stages need async";
  if (t.async == 0 && t.spread != 0) return "spread needs async";
  if (t.k_major != 0 && (t.tile_k < 8 || std::min(t.item_m, t.item_n) > 8)) {
    return "k_major needs a tile_k of at least 8, and an item_m or item_n of at most 8";
  }
  for (const int side : {t.tile_m, t.tile_n}) {
    if (!share_copy(side, t.tile_k, t.items(), 1, side) || !share_copy(t.tile_k, side, t.items(), 1, side)) {
      return fmt::format("{} work-items cannot share the copy of a {}x{} tile evenly", t.items(), side,
                         t.tile_k);
    }
  }
  return std::nullopt;
}

/// Sums, a fragment of each operand and a tile in flight, with the fewest registers for addresses.
int registers_needed(const Tiled& t, Scalar type) {
  constexpr int addressing = 12;
  const int in_flight = t.async != 0 ? 0 : (t.tile_m + t.tile_n) * t.tile_k / t.items();
  const int values = t.item_m * t.item_n + t.item_m + t.item_n + in_flight +
                     t.k_major * (widest_vector(type) - 1) * std::min(t.item_m, t.item_n);
  return values * static_cast<int>(size_of(type)) / 4 + addressing;
}

}  // namespace

int Tiled::lanes() const { return std::min(warp_size, items()); }

int Tiled::local_elements(Scalar type) const {
  const int padding = widest_vector(type);
  const auto step = [&](int tile_side, int item_side) {
    return tile_k * tile_side + padding * std::max(tile_k, may_be_k_major(item_side) ? tile_side : 0);
  };
  const int pipeline = stages * (step(tile_m, item_m) + step(tile_n, item_n));
  return store == store_scalars ? pipeline : std::max(pipeline, items_n() * (tile_m + padding));
}

int Tiled::register_budget(const Target& target) const {
  constexpr int granule = 8;
  const int share = target.registers_per_unit / (resident * std::max(warp_size, items()));
  return std::min(target.registers_per_item, share / granule * granule);
}

std::optional<CopyLayout> share_copy(int along, int across, int items, int max_width, int run) {
  for (int width = max_width; width >= 1; width /= 2) {
    std::optional<CopyLayout> best;
    const auto miss = [&](int items_along) { return std::abs(items_along * width - run); };
    for (int items_along = 1; items_along * width <= along; ++items_along) {
      const bool even = along % (items_along * width) == 0 && items % items_along == 0 &&
                        across % (items / items_along) == 0;
      if (even && (!best || miss(items_along) <= miss(best->items_along))) {
        best = CopyLayout{width, items_along, items / items_along};
      }
    }
    if (best) return best;
  }
  return std::nullopt;
}

std::optional<std::string> reject(const Tiled& tiled, Scalar type, const Target& target) {
  if (auto reason = reject_geometry(tiled)) return reason;
  if (tiled.items() > target.max_work_group) {
    return fmt::format("it needs work-groups of {}, and the device's limit is {}", tiled.items(),
                       target.max_work_group);
  }
  const auto local_bytes = tiled.local_elements(type) * static_cast<std::int64_t>(size_of(type));
  if (local_bytes > target.local_memory_bytes) {
    return fmt::format("it needs {} bytes of local memory, and the device's limit is {}", local_bytes,
                       target.local_memory_bytes);
  }
  if (registers_needed(tiled, type) > tiled.register_budget(target)) {
    return fmt::format(
        "it needs about {} registers a work-item, and may have {} with {} resident work-groups",
        registers_needed(tiled, type), tiled.register_budget(target), tiled.resident);
  }
  return std::nullopt;
}

}  // namespace flopsmith::gemm
