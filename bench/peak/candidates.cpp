#include "bench/peak/candidates.hpp"

#include <algorithm>
#include <bit>

namespace flopsmith::peak {
namespace {

bool is_gpu(const DeviceInfo& device) { return device.type == DeviceType::gpu; }

/// Instructions for one step of one chain: a GPU takes a lane at a time, or two of half; a CPU a register.
int instructions(const DeviceInfo& device, Scalar type, int width) {
  const int gpu_lanes = type == Scalar::half ? 2 : 1;
  return std::max(1, width / (is_gpu(device) ? gpu_lanes : natural_width(device, type)));
}

}  // namespace

int natural_width(const DeviceInfo& device, Scalar type) {
  if (is_gpu(device)) return 4;
  const int floats = static_cast<int>(std::bit_floor(static_cast<unsigned>(device.float_vector_width)));
  return std::clamp(floats * 4 / static_cast<int>(size_of(type)), 1, 16);
}

Variant variant_for(const DeviceInfo& device, Scalar type, int width, int chains, Form form) {
  // On a GPU the loop's counter and branch take issue slots from the FMAs. A CPU has ports to spare.
  const int loop_instructions = is_gpu(device) ? 1024 : 48;
  return {type, width, chains, form,
          std::max(1, loop_instructions / (chains * instructions(device, type, width)))};
}

bool counts_clock(const DeviceInfo& device) { return device.compute_capability >= ComputeCapability{5, 0}; }

Source source_for(const DeviceInfo& device, std::span<const Variant> variants) {
  return source(variants, counts_clock(device));
}

std::vector<int> chain_counts(const DeviceInfo& device, Scalar type, int width) {
  // A CPU needs pipes x latency registers in flight: 8 to 16, of 16 or 32. A GPU has other warps to run.
  std::vector<int> counts = is_gpu(device) ? std::vector{4, 16} : std::vector{12, 16};
  for (int& count : counts) count = std::max(2, count / instructions(device, type, width));
  counts.erase(std::unique(counts.begin(), counts.end()), counts.end());
  return counts;
}

std::vector<Geometry> geometries(const DeviceInfo& device) {
  const std::int64_t units = std::max(1, device.compute_units);
  const auto fitted = [&](std::int64_t block_size, std::int64_t items_a_unit) {
    block_size = std::clamp<std::int64_t>(static_cast<std::int64_t>(device.max_work_group), 1, block_size);
    return Geometry{units * std::max<std::int64_t>(1, items_a_unit / block_size), block_size};
  };
  if (is_gpu(device)) return {fitted(256, 2048), fitted(128, 1024), fitted(256, 8192), fitted(64, 4096)};
  // Some CPU drivers make vectors of neighbouring work-items, and others only loop over them.
  return {fitted(1, 1), fitted(16, 64)};
}

}  // namespace flopsmith::peak
