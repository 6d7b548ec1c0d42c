#pragma once

#include <optional>

#include "kernels/scalar.hpp"

namespace flopsmith::gemm {

/// Elements in 16 bytes, the widest access.
inline int widest_vector(Scalar type) { return 16 / static_cast<int>(size_of(type)); }

/// How a work-group's items share the copy of a tile. "Along" is the direction that is contiguous in memory.
struct CopyLayout {
  int width = 1;  ///< Elements an access.
  int items_along = 1;
  int items_across = 1;
};

/// The layout with the widest accesses up to `max_width`, and with a run of about `run` contiguous elements
/// among neighbouring items. None when the tile cannot be shared evenly.
std::optional<CopyLayout> share_copy(int along, int across, int items, int max_width, int run);

}  // namespace flopsmith::gemm
