#pragma once

#include <cstdint>

#include "kernels/gemm/problem.hpp"
#include "kernels/gemm/repack.hpp"
#include "kernels/gemm/wgmma_layout.hpp"

namespace flopsmith::gemm {

/// How a wgmma kernel goes about a problem. Tiles are those of a whole cluster.
struct WgmmaSchedule {
  /// The kernel computes the transposed product, so its m is the problem's n, and its A the problem's B.
  bool swapped = false;
  Repacking a = Repacking::none;  ///< Of the problem's A.
  Repacking b = Repacking::none;
  bool buffered = false;  ///< C leaves through local memory and the copy engine.
  std::int64_t whole_tiles = 0;
  std::int64_t split_tiles = 0;  ///< These would leave units idle, so each is cut along k into `parts`.
  std::int64_t parts = 1;
  std::int64_t clusters = 1;
  double cost = 0;

  [[nodiscard]] std::int64_t tasks() const { return whole_tiles + split_tiles * parts; }
};

/// The cheapest schedule, by a model of the device.
WgmmaSchedule schedule(const Wgmma& wgmma, const Problem& problem, const Target& target);

}  // namespace flopsmith::gemm
