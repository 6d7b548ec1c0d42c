#pragma once

#include <functional>
#include <optional>
#include <string>

#include "results/device_info.hpp"

// NVIDIA's management library. It comes with the driver, and serves both runtimes.
namespace flopsmith {

/// Such as "580.65.06". Empty without the library.
std::string nvidia_driver_version();

struct ClockReading {
  double mhz = 0;
  bool power_limited = false;
  bool heat_limited = false;
};

/// Reads the clock of a card's compute units, if the card tells. Any thread may call it.
using ClockGauge = std::function<std::optional<ClockReading>()>;

/// It reads nothing if the library is absent or does not know the card.
ClockGauge clock_gauge(const DeviceInfo& device);

}  // namespace flopsmith
