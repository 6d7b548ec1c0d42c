#pragma once

#include <cstdint>
#include <functional>

#include "bench/gemm/generated.hpp"

namespace flopsmith::gemm {

/// A kernel's speed on a device, from launches that were not checked. For choosing sizes only.
struct Pace {
  double flops_per_second = 0;

  /// `most`, halved until the product of cubes takes a fraction of what a display's watchdog allows.
  [[nodiscard]] std::int64_t safe_side(std::int64_t most) const;
};

/// Times ever larger cubes up to `most_side`, each of which the one before has shown to be safe.
Pace measure_pace(Device& device, const Config& config, Scalar type, std::int64_t most_side,
                  const std::function<void()>& alive);

}  // namespace flopsmith::gemm
