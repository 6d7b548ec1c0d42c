#include "kernels/gemm/tiled_layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "kernels/gemm/grid.hpp"

namespace flopsmith::gemm {
namespace {

constexpr int warp_size = 32;

/// Elements that one access to the operand may take.
int alignment(const Operand& operand, Scalar type) {
  return static_cast<int>(std::gcd(operand.leading_dimension, widest_vector(type)));
}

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

int Tiled::registers(Scalar type, int fragments) const {
  constexpr int addressing = 12;
  const int in_flight = async != 0 ? 0 : (tile_m + tile_n) * tile_k / items();
  const int further_lines = k_major * (widest_vector(type) - 1) * std::min(item_m, item_n);
  const int values = item_m * item_n + fragments * (item_m + item_n) + further_lines + in_flight;
  return values * static_cast<int>(size_of(type)) / 4 + addressing;
}

std::array<Operand, 2> operands(const Tiled& tiled, const Problem& problem) {
  return {{{'a', 'm', tiled.tile_m, tiled.item_m, problem.m, problem.lda(), problem.transpose_a},
           {'b', 'n', tiled.tile_n, tiled.item_n, problem.n, problem.ldb(), !problem.transpose_b}}};
}

bool is_k_major(const Tiled& tiled, const Operand& operand, Scalar type) {
  return operand.along_k && tiled.may_be_k_major(operand.item_side) &&
         alignment(operand, type) == widest_vector(type);
}

int piece_of(const Tiled& tiled, const Operand& operand, Scalar type) {
  return is_k_major(tiled, operand, type) ? 1 : std::min(widest_vector(type), operand.item_side);
}

CopyLayout copy_layout(const Tiled& tiled, const Operand& operand, Scalar type) {
  const int aligned = alignment(operand, type);
  if (!operand.along_k) {
    return *share_copy(operand.tile_side, tiled.tile_k, tiled.items(), aligned, operand.tile_side);
  }
  if (is_k_major(tiled, operand, type)) {
    return *share_copy(tiled.tile_k, operand.tile_side, tiled.items(), aligned, tiled.tile_k);
  }
  // Runs of 8 along k fill a memory sector, and transpose into the padded tile with no bank conflict.
  return *share_copy(tiled.tile_k, operand.tile_side, tiled.items(), tiled.async != 0 ? 1 : aligned, 8);
}

std::optional<std::string> reject(const Tiled& tiled, Scalar type, const Target& target) {
  if (auto reason = reject_geometry(tiled)) return reason;
  return reject_group({tiled.items(), tiled.resident, tiled.local_bytes(type), tiled.registers(type, 1)},
                      target);
}

}  // namespace flopsmith::gemm
