#include "bench/tensor/clock_watch.hpp"

#include <algorithm>
#include <chrono>
#include <future>
#include <stop_token>
#include <thread>
#include <vector>

namespace flopsmith::tensor {

std::optional<ClockReading> clock_during(const ClockGauge& gauge, const std::function<void()>& work) {
  std::packaged_task poll([&](const std::stop_token& stop) {
    std::vector<ClockReading> readings;
    while (!stop.stop_requested()) {
      if (const auto reading = gauge()) readings.push_back(*reading);
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return readings;
  });
  auto polled = poll.get_future();
  std::jthread poller(std::move(poll));
  work();
  poller.request_stop();

  std::vector<ClockReading> readings = polled.get();
  if (readings.empty()) return std::nullopt;
  std::ranges::sort(readings, {}, &ClockReading::mhz);
  const auto mostly = [&](bool ClockReading::*limit) {
    return 2 * std::ranges::count(readings, true, limit) > std::ssize(readings);
  };
  return ClockReading{readings[readings.size() / 2].mhz, mostly(&ClockReading::power_limited),
                      mostly(&ClockReading::heat_limited)};
}

}  // namespace flopsmith::tensor
