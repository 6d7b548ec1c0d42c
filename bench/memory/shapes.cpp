#include "bench/memory/shapes.hpp"

#include <algorithm>
#include <bit>

#include "kernels/arithmetic.hpp"
#include "results/hardware/identity.hpp"
#include "results/roofline.hpp"

namespace flopsmith::memory {
namespace {

bool is_cpu(const DeviceInfo& device) { return device.type == DeviceType::cpu; }

std::int64_t units_of(const DeviceInfo& device) { return std::max(1, device.compute_units); }

int block_size_for(const DeviceInfo& device) {
  if (is_cpu(device)) return 1;
  return static_cast<int>(std::bit_floor(std::clamp<std::uint64_t>(device.max_work_group, 1, 256)));
}

}  // namespace

std::int64_t affordable_bytes(const DeviceInfo& device) {
  if (is_simulator(device)) return 1 << 18;
  // A byte for each cycle of each compute unit.
  const double hertz = 1e6 * (device.clock_mhz > 0 ? device.clock_mhz : 1000);
  return static_cast<std::int64_t>(hertz / 4) * units_of(device);
}

std::int64_t largest_set(const DeviceInfo& device, bool quick) {
  constexpr std::uint64_t gib = 1 << 30;
  // A cache can flatter the figure by its share of the set at most. A CPU pays for each page that it first
  // touches. The floor covers caches that a driver does not report.
  const std::uint64_t times_cache = !is_cpu(device) ? 64 : quick ? 16 : 32;
  const std::uint64_t floor = is_cpu(device) ? gib / 4 : gib;
  std::uint64_t bytes = std::bit_ceil(std::clamp(times_cache * device.cache_bytes, floor, 4 * gib));
  for (const std::uint64_t limit : {device.max_buffer_bytes, device.global_memory_bytes / 4,
                                    static_cast<std::uint64_t>(affordable_bytes(device))}) {
    if (limit > 0) bytes = std::min(bytes, std::bit_floor(limit));
  }
  return std::max(static_cast<std::int64_t>(bytes), 16 * smallest_set);
}

bool is_read_once(std::int64_t bytes, std::int64_t largest, const DeviceInfo& device) {
  return bytes == largest || (8 * bytes >= largest && beyond_cache(bytes, device));
}

Access access_for(const DeviceInfo& device) {
  if (!is_cpu(device)) return {.width = 4, .loads = 1, .lanes = std::min(32, block_size_for(device))};
  const auto native = static_cast<int>(std::bit_floor(static_cast<unsigned>(device.float_vector_width)));
  return {.width = std::clamp(native, 4, 16), .loads = 8, .lanes = 1, .bypasses_cache = true};
}

Access rereading_access(const DeviceInfo& device) {
  Access access = access_for(device);
  access.loads = std::max(access.loads, 4);
  return access;
}

Mix mix_for(const DeviceInfo& device, Scalar type) {
  Access access = rereading_access(device);
  // There is a chain for each load. Twelve fill a CPU's FMA pipes, and fit in 16 registers.
  if (is_cpu(device)) access.loads = 12;
  return {access, type};
}

Walk filling_walk(const DeviceInfo& device, std::int64_t waves) {
  if (is_cpu(device)) return {.blocks = waves * units_of(device), .block_size = 1, .interleaved = false};
  const std::int64_t block_size = block_size_for(device);
  return {.blocks = waves * units_of(device) * std::min<std::int64_t>(32, 2048 / block_size),
          .block_size = block_size};
}

Walk mix_walk(const DeviceInfo& device, double intensity) {
  return filling_walk(device, is_cpu(device) ? 1 : static_cast<int>(std::clamp(128 / intensity, 4.0, 32.0)));
}

std::vector<Walk> single_pass_walks(const DeviceInfo& device, std::int64_t bytes) {
  if (is_cpu(device)) return {filling_walk(device)};
  const Access access = access_for(device);
  std::vector walks{filling_walk(device)};
  // Short-lived blocks start in order, so the accesses in flight stay close together.
  for (const std::int64_t tiles_each : {1, 2, 4, 16}) {
    Walk walk = walks.front();
    walk.blocks = ceil_div(bytes, tiles_each * access.tile_bytes() * (walk.block_size / access.lanes));
    walks.push_back(walk);
  }
  return walks;
}

}  // namespace flopsmith::memory
