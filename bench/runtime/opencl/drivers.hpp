#pragma once

#include <span>
#include <string>
#include <vector>

#include "results/run.hpp"

// A loader opens every OpenCL driver at its first call, so one that crashes would hide them all. We read its
// list ourselves, and each worker shows it one driver.
namespace flopsmith::opencl {

inline constexpr const char* how_to_get_a_driver =
    "install your GPU's OpenCL driver, or pocl-opencl-icd to measure the processor";

struct Driver {
  /// The library's file name, made unique. It starts the locators of the driver's devices.
  std::string label;
  /// As the loader takes it. Empty for whatever a loader finds in a place that we do not know.
  std::string library;
  /// The .icd file's name or the variable that lists it. Empty for one that we only hope to find.
  std::string listed_in;

  /// Such as "the OpenCL driver libpocl.so.2 (pocl.icd)".
  [[nodiscard]] std::string title() const;
};

/// In an order that does not change between runs. Loads none of them.
std::vector<Driver> listed_drivers();

/// The label of an OpenCL device's driver, and the device's number on its platform.
std::string driver_label(const DeviceInfo& device);
std::string position_on_platform(const DeviceInfo& device);

// These two must come before this process's first OpenCL call, and before it starts threads that use drivers.

/// The driver's devices, or what is wrong with it. Having no device is not wrong.
Inventory discover_alone(const Driver& driver);

/// Hides all drivers but that of the first OpenCL device.
void hide_other_drivers(std::span<const DeviceInfo> devices);

}  // namespace flopsmith::opencl
