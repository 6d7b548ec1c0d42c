#pragma once

#include <vector>

#include "kernels/peak/peak.hpp"
#include "results/device_info.hpp"

// What is worth racing on a device.
namespace flopsmith::peak {

/// The variant, unrolled far enough for this device to hide the loop's own instructions.
Variant variant_for(const DeviceInfo& device, Scalar type, int width, int chains, Form form);

/// Whether the device's kernels count their own clock.
bool counts_clock(const DeviceInfo& device);

/// The program that runs the variants on the device.
Source source_for(const DeviceInfo& device, std::span<const Variant> variants);

/// Counts of independent chains that may reach the peak at this width. Each is at least 2.
std::vector<int> chain_counts(const DeviceInfo& device, Scalar type, int width);

/// A width at which the device is likely to be at its best.
int natural_width(const DeviceInfo& device, Scalar type);

/// Launch sizes that fill the device.
std::vector<Geometry> geometries(const DeviceInfo& device);

}  // namespace flopsmith::peak
