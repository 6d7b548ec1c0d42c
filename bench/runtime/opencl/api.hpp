#pragma once

// opencl.hpp then asks each platform for its version before it makes a call that 1.1 lacks.
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 110
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>
#include <string>

#include "results/device_info.hpp"

namespace flopsmith::opencl {

/// Such as "clFinish: CL_OUT_OF_RESOURCES (-5)".
std::string message_of(const cl::Error& error);

/// Throws it as DeviceError or DeviceLost.
[[noreturn]] void fail(const cl::Error& error);

/// Runs calls of opencl.hpp, whose exceptions become ours.
template <class Calls>
decltype(auto) checked(Calls&& calls) {
  try {
    return calls();
  } catch (const cl::Error& error) {
    fail(error);
  }
}

bool has_extension(const cl::Device& device, const std::string& extension);

/// The device that `discover` described.
cl::Device find_device(const DeviceInfo& described);

}  // namespace flopsmith::opencl
