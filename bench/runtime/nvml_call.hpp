#pragma once

#include "bench/runtime/shared_library.hpp"
#include "results/device_info.hpp"

// Calls into NVIDIA's management library, whose header is not needed to build.
namespace flopsmith::nvml {

/// The library, started by the first call. Null if it is absent or does not start.
const SharedLibrary* library();

/// NVML's handle for the device's card, or null.
void* card_of(const DeviceInfo& device);

/// Whether the call succeeded. Throws DeviceError if the library is too old to have it.
template <class... Arguments>
bool call(const char* name, Arguments... arguments) {
  return library() != nullptr && library()->function<int(Arguments...)>(name)(arguments...) == 0;
}

}  // namespace flopsmith::nvml
