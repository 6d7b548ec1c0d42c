#include "bench/runtime/cuda/stream.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "bench/runtime/device.hpp"

namespace flopsmith::cuda {
namespace {

// After one of these, every later call in the process fails.
constexpr std::array sticky_errors{
    cudaErrorECCUncorrectable,
    cudaErrorContained,
    cudaErrorIllegalAddress,
    cudaErrorLaunchTimeout,
    cudaErrorAssert,
    cudaErrorHardwareStackError,
    cudaErrorIllegalInstruction,
    cudaErrorMisalignedAddress,
    cudaErrorInvalidAddressSpace,
    cudaErrorInvalidPc,
    cudaErrorLaunchFailure,
    cudaErrorTensorMemoryLeak,
    cudaErrorMpsClientTerminated,
    cudaErrorExternalDevice,
    cudaErrorUnknown,
};

constexpr std::array unknown_code_errors{cudaErrorInvalidKernelImage, cudaErrorNoKernelImageForDevice,
                                         cudaErrorUnsupportedPtxVersion, cudaErrorCallRequiresNewerDriver};

}  // namespace

std::string message_of(cudaError_t status, const char* call) {
  const char* hint = std::ranges::count(unknown_code_errors, status) > 0
                         ? "; the driver may be older than the toolkit: update it, or use the toolkit whose "
                           "version nvidia-smi shows"
                         : "";
  return fmt::format("{}: {} ({}){}", call, cudaGetErrorString(status), static_cast<int>(status), hint);
}

void check(cudaError_t status, const char* call) {
  if (status == cudaSuccess) return;
  if (std::ranges::count(sticky_errors, status) > 0) throw DeviceLost(message_of(status, call));
  throw DeviceError(message_of(status, call));
}

int device_attribute(int device, cudaDeviceAttr attribute) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, attribute, device), "cudaDeviceGetAttribute");
  return value;
}

cudaDeviceProp device_properties(int device) {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, device), "cudaGetDeviceProperties");
  return properties;
}

Stream::Stream(int device) : device_(device) {
  make_current();
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "cudaStreamCreateWithFlags");
  stream_.reset(stream);
}

}  // namespace flopsmith::cuda
