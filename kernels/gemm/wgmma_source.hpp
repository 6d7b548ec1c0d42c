#pragma once

#include <string>

#include "kernels/gemm/wgmma_schedule.hpp"
#include "kernels/template.hpp"

namespace flopsmith::gemm {

/// The kernel's A or B.
struct WgmmaOperand {
  Placement place;
  int tile_side = 0;
  int sharers = 1;  ///< Work-groups that each load a part of every box, for all of them.

  [[nodiscard]] int box_lines(Scalar type) const {
    return (place.along_k ? tile_side : Wgmma::tile_k(type)) / sharers;
  }
};

/// The main kernel and its gather kernel. `values` has those that every family's template takes.
std::string wgmma_source(const Wgmma& wgmma, const WgmmaSchedule& tasks, const WgmmaOperand& a,
                         const WgmmaOperand& b, Scalar type, TemplateValues values);

}  // namespace flopsmith::gemm
