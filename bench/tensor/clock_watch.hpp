#pragma once

#include <functional>
#include <optional>

#include "bench/runtime/nvml.hpp"

namespace flopsmith::tensor {

/// Polls the gauge from another thread while `work` runs. Gives the median clock, and each limit that held in
/// most readings; nothing if the gauge gave nothing.
std::optional<ClockReading> clock_during(const ClockGauge& gauge, const std::function<void()>& work);

}  // namespace flopsmith::tensor
