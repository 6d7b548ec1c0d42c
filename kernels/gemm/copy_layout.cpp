#include "kernels/gemm/copy_layout.hpp"

#include <cstdlib>

namespace flopsmith::gemm {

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

}  // namespace flopsmith::gemm
