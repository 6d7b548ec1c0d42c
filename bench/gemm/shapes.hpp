#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "kernels/gemm/problem.hpp"
#include "results/settings.hpp"

namespace flopsmith::gemm {

/// Shapes that tend to want the same kernel.
enum class ShapeClass { large, medium, small, tall, wide, deep };
constexpr auto labels_of(ShapeClass) {
  return std::to_array<std::string_view>({"large", "medium", "small", "tall", "wide", "deep"});
}

ShapeClass classify(const Shape& shape);

/// The FMA units' peak. Where that is unknown, few lanes are assumed: a size too small costs less than a
/// launch too long.
double assumed_gflops(const DeviceInfo& device, Scalar type);

/// The device may be anything from a tiny iGPU to a card newer than our tables, so only timing it gives a
/// size.
bool must_be_timed(const DeviceInfo& device, Scalar type);

/// The cube of the standard run: big enough to be at full speed, small enough for the device's memory and for
/// a display's watchdog.
Shape standard_shape(const DeviceInfo& device, Scalar type);

/// The same, but for a device that must be timed, the largest that its speed may turn out to allow.
Shape largest_standard_shape(const DeviceInfo& device, Scalar type);

/// A shape for each class, the standard one first.
std::vector<Shape> class_shapes(const DeviceInfo& device, Scalar type);

/// Cubes from 64 to twice the standard size, as far as they fit and are quick enough.
std::vector<Shape> sweep_shapes(const DeviceInfo& device, Scalar type);

/// Why the device cannot take the shape, if it cannot, when `copies` sets of matrices share its memory.
std::optional<std::string> too_big(const DeviceInfo& device, Scalar type, const Shape& shape, int copies = 1);

/// Throws InputError for an alpha or beta with which a product could not be verified.
void check_scalars(const GemmSettings& settings);

}  // namespace flopsmith::gemm
