#pragma once

#include <string>

#include "kernels/translate/translate.hpp"
#include "results/device_info.hpp"

namespace flopsmith {

// NVRTC is opened at run time, and needs no driver. Both throw DeviceError when no installed version
// serves the architecture.

/// The version that would compile for `architecture`, such as "13.0".
std::string nvrtc_version(ComputeCapability architecture);

/// A cubin, from the kernel cache if it is there. Safe to call from several threads. A failure's message
/// holds the compiler's log.
std::string compile_cubin(const Translation& translation, ComputeCapability architecture);

}  // namespace flopsmith
