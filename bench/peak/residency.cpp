#include "bench/peak/residency.hpp"

#include <algorithm>

#include "results/hardware/lanes.hpp"

namespace flopsmith::peak {
namespace {

int most_threads(ComputeCapability capability) {
  const int number = capability.number();
  if (number < 12) return 768;
  if (number < 20 || number == 75) return 1024;
  if (number < 30 || (number > 80 && number < 90) || number >= 110) return 1536;
  return 2048;
}

}  // namespace

std::optional<int> most_resident(const DeviceInfo& device, const Variant& variant) {
  if (!device.compute_capability) return std::nullopt;
  const int major = device.compute_capability->major;
  const int in_unit = major >= 3 ? 65536 : major == 2 ? 32768 : 16384;
  // The chains' registers and a few for the loop. They are dealt out in eights, to whole warps.
  const int registers =
      (variant.lanes() * std::max(1, static_cast<int>(size_of(variant.type)) / 4) + 14 + 7) / 8 * 8;
  return std::min(most_threads(*device.compute_capability), in_unit / registers / 32 * 32);
}

std::vector<int> thread_counts(const DeviceInfo& device) {
  if (device.type == DeviceType::cpu) return {1};
  // Some makers call a core of 8 or 16 lanes a compute unit.
  const auto known = lanes_by_type(device, Unit::fma);
  const int lanes = known.contains("float") ? std::max(1, static_cast<int>(known.at("float"))) : 64;
  const int first = device.compute_capability ? 32 : std::min(32, lanes);
  const int last =
      device.compute_capability ? most_threads(*device.compute_capability) : std::min(2048, 32 * lanes);
  std::vector<int> counts;
  for (int count = first; count < last; count *= 2) counts.push_back(count);
  counts.push_back(last);
  return counts;
}

std::optional<Geometry> spread(const DeviceInfo& device, int threads, std::int64_t max_block_size) {
  constexpr std::int64_t most_blocks = 16;
  for (std::int64_t blocks = 1; blocks <= most_blocks; ++blocks) {
    if (threads % blocks == 0 && threads / blocks <= max_block_size) {
      return Geometry{blocks * std::max(1, device.compute_units), threads / blocks};
    }
  }
  return std::nullopt;
}

}  // namespace flopsmith::peak
