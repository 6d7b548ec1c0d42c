#include <cstdint>

#include "bench/runtime/device.hpp"
#include "bench/runtime/gauge.hpp"
#include "bench/runtime/nvml_call.hpp"

namespace flopsmith {
namespace {

// From nvml.h.
constexpr int sm_clock = 1;
constexpr int die_sensor = 0;
constexpr unsigned long long power_reasons = 0x4 | 0x80;  // The driver's cap, and the supply's brake.
constexpr unsigned long long heat_reasons = 0x20 | 0x40;  // By the driver, and by the hardware.
constexpr unsigned long long slowdown_reason = 0x8;       // Comes with 0x40 and 0x80, or alone.

struct InstantPowerField {
  std::uint32_t id = 186;
  std::uint32_t scope = 0;
  std::int64_t timestamp = 0;
  std::int64_t latency = 0;
  std::int32_t type = 0;
  std::int32_t status = 0;
  std::uint32_t milliwatts = 0;
  std::uint32_t rest_of_value = 0;
};

std::optional<double> in_watts(unsigned milliwatts) {
  return milliwatts > 0 ? std::optional(milliwatts / 1000.0) : std::nullopt;
}

std::optional<double> instant_watts(void* card) try {
  InstantPowerField field;
  const bool read = nvml::call("nvmlDeviceGetFieldValues", card, 1, &field) && field.status == 0;
  return read ? in_watts(field.milliwatts) : std::nullopt;
} catch (const DeviceError&) {
  return std::nullopt;  // The last drivers for the oldest cards lack the call.
}

std::optional<double> average_watts(void* card) {
  unsigned milliwatts = 0;
  return nvml::call("nvmlDeviceGetPowerUsage", card, &milliwatts) ? in_watts(milliwatts) : std::nullopt;
}

/// An idle card and a clock that the user set are not throttling.
std::vector<Throttle> throttles(void* card) {
  unsigned long long reasons = 0;
  // The older name, which every driver has.
  if (!nvml::call("nvmlDeviceGetCurrentClocksThrottleReasons", card, &reasons)) return {};
  std::vector<Throttle> found;
  if ((reasons & power_reasons) != 0) found.push_back(Throttle::power);
  if ((reasons & heat_reasons) != 0) found.push_back(Throttle::heat);
  if ((reasons & slowdown_reason) != 0 && found.empty()) found.push_back(Throttle::hardware);
  return found;
}

GaugeReading read(void* card, std::optional<double> (*watts)(void*)) {
  Load load{.watts = watts(card), .throttled_by = throttles(card)};
  if (unsigned mhz = 0; nvml::call("nvmlDeviceGetClockInfo", card, sm_clock, &mhz) && mhz > 0) {
    load.clock_mhz = mhz;
    load.clock_source = ClockSource::nvml;
  }
  if (unsigned celsius = 0; nvml::call("nvmlDeviceGetTemperature", card, die_sensor, &celsius)) {
    load.celsius = celsius;
  }
  return {load};
}

}  // namespace

Gauge nvml_gauge(const DeviceInfo& device) {
  void* card = nvml::card_of(device);
  if (card == nullptr) return {};
  // Readings are renewed every 0.1 s. Instant power is then the mean of up to 0.1 s, and the other of 1 s.
  constexpr double renewal = 0.1;
  if (instant_watts(card)) return {std::bind_front(read, card, instant_watts), renewal, renewal + 0.1};
  return {std::bind_front(read, card, average_watts), renewal,
          average_watts(card) ? std::optional(renewal + 1) : std::nullopt};
}

}  // namespace flopsmith
