#include "bench/gemm/shapes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "kernels/gemm/generator.hpp"
#include "results/error.hpp"
#include "results/hardware/identity.hpp"
#include "results/hardware/theoretical_peak.hpp"
#include "results/shape.hpp"

namespace flopsmith::gemm {
namespace {

/// Each runtime of a card holds its own matrices.
constexpr int usual_copies = 2;

Shape cube(std::int64_t side) { return {side, side, side}; }

std::optional<double> known_gflops(const DeviceInfo& device, Scalar type) {
  return peak_of(device, Unit::fma, std::string(name_of(sum_type(type))));
}

/// As by `bench profile --name`. Nothing is launched on such a device.
bool is_only_described(const DeviceInfo& device) { return device.platform.empty(); }

/// `side`, halved until a launch is safe from a display's watchdog even at a tenth of the peak.
std::int64_t short_enough(std::int64_t side, const DeviceInfo& device, Scalar type) {
  if (device.type != DeviceType::gpu || is_only_described(device)) return side;
  const double gflops = assumed_gflops(device, type);
  constexpr double longest_seconds = 0.08;
  while (side > 512 && Problem{type, side, side, side}.flops() > gflops * 1e9 * longest_seconds) side /= 2;
  return side;
}

std::int64_t fitting(std::int64_t side, const DeviceInfo& device, Scalar type) {
  while (side > 64 && too_big(device, type, cube(side), usual_copies)) side /= 2;
  return side;
}

std::int64_t usual_side(const DeviceInfo& device) {
  if (is_simulator(device)) return 64;
  return device.type == DeviceType::gpu ? 4096 : device.compute_units <= 8 ? 1536 : 3072;
}

}  // namespace

ShapeClass classify(const Shape& shape) {
  const auto [narrow, broad] = std::minmax(shape.m, shape.n);
  if (shape.k >= 8 * broad && broad <= 1024) return ShapeClass::deep;
  if (narrow <= 256 && broad >= 8 * narrow) return narrow == shape.n ? ShapeClass::tall : ShapeClass::wide;
  if (narrow * broad <= std::int64_t{512} * 512) return ShapeClass::small;
  return narrow * broad < std::int64_t{1536} * 1536 ? ShapeClass::medium : ShapeClass::large;
}

double assumed_gflops(const DeviceInfo& device, Scalar type) {
  const double each = sum_type(type) == Scalar::float32 ? 16 : 2;
  return known_gflops(device, type).value_or(std::max(1, device.compute_units) * each);
}

bool must_be_timed(const DeviceInfo& device, Scalar type) {
  return device.type != DeviceType::cpu && !is_only_described(device) && !known_gflops(device, type);
}

Shape standard_shape(const DeviceInfo& device, Scalar type) {
  return cube(fitting(short_enough(usual_side(device), device, type), device, type));
}

Shape largest_standard_shape(const DeviceInfo& device, Scalar type) {
  return must_be_timed(device, type) ? cube(fitting(usual_side(device), device, type))
                                     : standard_shape(device, type);
}

std::vector<Shape> class_shapes(const DeviceInfo& device, Scalar type) {
  const Shape standard = standard_shape(device, type);
  const std::int64_t side = standard.m;
  std::vector<Shape> shapes{standard};
  for (const Shape& shape : {cube(1024), cube(256), Shape{2 * side, 64, side / 2},
                             Shape{64, 2 * side, side / 2}, Shape{256, 256, 2 * side}}) {
    const bool covered = std::ranges::find(shapes, classify(shape), classify) != shapes.end();
    if (!covered && !too_big(device, type, shape)) shapes.push_back(shape);
  }
  return shapes;
}

std::vector<Shape> sweep_shapes(const DeviceInfo& device, Scalar type) {
  const std::int64_t largest = short_enough(2 * standard_shape(device, type).m, device, type);
  std::vector<Shape> shapes;
  for (std::int64_t power = 64; power <= largest; power *= 2) {
    // A size just under a round one shows what the edges cost.
    for (const std::int64_t side : {power, power * 3 / 2 - 1, power * 3 / 2}) {
      if (side <= largest && !too_big(device, type, cube(side), usual_copies)) shapes.push_back(cube(side));
    }
  }
  return shapes;
}

std::optional<std::string> too_big(const DeviceInfo& device, Scalar type, const Shape& shape, int copies) {
  if (std::max({shape.m, shape.n, shape.k}) > max_dimension) {
    return fmt::format("{} has a size over the limit of {}", to_string(shape), max_dimension);
  }
  const auto mib = [](std::int64_t elements, Scalar of) {
    return static_cast<double>(elements) * static_cast<double>(size_of(of)) / 0x1p20;
  };
  const double a = mib(shape.m * shape.k, type);
  const double b = mib(shape.k * shape.n, type);
  const double c = mib(shape.m * shape.n, sum_type(type));
  // Kernels for the matrix units may repack both inputs into one buffer.
  const double repacked = is_narrow(type) ? a + b : 0;
  const double largest = std::max({a, b, c, repacked});
  if (const double limit = static_cast<double>(device.max_buffer_bytes) / 0x1p20; largest > limit) {
    return fmt::format("{} in {} needs a buffer of {:.0f} MiB, and the device's limit is {:.0f} MiB",
                       to_string(shape), name_of(type), std::ceil(largest), std::floor(limit));
  }
  // The rest is for scratch buffers, peers and the display.
  constexpr double usable = 0.8;
  const double total = copies * (a + b + c + repacked);
  if (const double limit = usable * static_cast<double>(device.global_memory_bytes) / 0x1p20; total > limit) {
    return fmt::format("{} in {} needs {:.0f} MiB, and the device can spare {:.0f} MiB", to_string(shape),
                       name_of(type), std::ceil(total), std::floor(limit));
  }
  return std::nullopt;
}

void check_scalars(const GemmSettings& settings) {
  const auto moderate = [](double value) { return std::abs(value) >= 1e-9 && std::abs(value) <= 1e9; };
  if (!moderate(settings.alpha)) {
    throw InputError(fmt::format("--alpha {} leaves no product to verify: its size must be from 1e-9 to 1e9",
                                 settings.alpha));
  }
  if (settings.beta != 0 && !moderate(settings.beta)) {
    throw InputError(fmt::format("--beta {} must be 0, or of a size from 1e-9 to 1e9", settings.beta));
  }
}

}  // namespace flopsmith::gemm
