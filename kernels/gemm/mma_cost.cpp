#include "kernels/gemm/mma_cost.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/gemm/grid.hpp"
#include "kernels/gemm/mma_instruction.hpp"

namespace flopsmith::gemm {
namespace {

// Fitted to timings on an H100, in multiply-adds of one compute unit.
constexpr double local_byte = 0.04;
constexpr double copied_byte = 3.6;
constexpr double narrow_copy = 1.35;
constexpr double step_latency = 600;
constexpr double copy_latency = 140e3;
constexpr double repack_launch = 590e3;
constexpr double repacked_byte = 21;

constexpr double stored_byte_effort = 0.5;
constexpr double unit_warps = 4;
/// With more warps than that, they cover for each other as two work-groups would.
constexpr double lone_group_floor = 0.87;

}  // namespace

Tiling tiling_of(const Mma& mma, const Problem& problem, const Target& target) {
  const Scalar type = problem.type;
  const double line_bytes = static_cast<double>(size_of(type)) * mma.tile_k;
  const auto copy = [&](int tile_side, std::int64_t leading_dimension) {
    const int bytes = mma.repacks(leading_dimension, type) ? 16 : copy_bytes(leading_dimension, type);
    return tile_side * line_bytes * (copied_byte + narrow_copy * (16.0 / bytes - 1));
  };
  const double copies = copy(mma.tile_m, problem.lda()) + copy(mma.tile_n, problem.ldb());

  const double squeeze = std::max(
      1.0, mma.registers(type, 2) / static_cast<double>(register_budget(mma.items(), mma.resident, target)));
  const double products =
      static_cast<double>(mma.tile_m) * mma.tile_n * mma.tile_k / instruction_rate(type, target);
  const double reads = local_byte * mma.warps() * (mma.warp_m + mma.warp_n) * line_bytes;
  const double busy = (products + reads) * squeeze * squeeze;

  return {.tile_m = mma.tile_m,
          .tile_n = mma.tile_n,
          .tile_k = mma.tile_k,
          .resident = mma.resident,
          .may_split = mma.stream_k != 0,
          // Copies overlap the products, but not wholly.
          .step_work = std::pow(std::pow(busy, 4) + std::pow(copies, 4), 0.25),
          .step_alone = std::max(busy * std::max(lone_group_floor, unit_warps / mma.warps()) + step_latency,
                                 copy_latency / (mma.stages - 1)),
          .store_effort = stored_byte_effort * static_cast<double>(size_of(sum_type(type)))};
}

double cost(const Mma& mma, const Problem& problem, const Target& target) {
  const std::int64_t lines = (mma.repacks(problem.lda(), problem.type) ? problem.m : 0) +
                             (mma.repacks(problem.ldb(), problem.type) ? problem.n : 0);
  const double bytes = static_cast<double>(lines * problem.k) * static_cast<double>(size_of(problem.type));
  const double repack =
      lines == 0 ? 0 : repack_launch + repacked_byte * bytes / std::max(1, target.compute_units);
  return repack + schedule(tiling_of(mma, problem, target), problem, target).cost;
}

}  // namespace flopsmith::gemm
