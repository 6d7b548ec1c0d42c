#include <fmt/format.h>

#include <span>

#include "bench/runtime/back_ends.hpp"
#include "bench/runtime/card_address.hpp"
#include "bench/runtime/cuda/stream.hpp"
#include "bench/runtime/cuda_folders.hpp"
#include "bench/runtime/nvml.hpp"
#include "bench/runtime/nvrtc.hpp"

namespace flopsmith {
namespace cuda {
namespace {

constexpr const char* check_driver =
    "check that nvidia-smi works; after a driver update, restart the machine";

std::string version_text(int version) { return fmt::format("{}.{}", version / 1000, version % 1000 / 10); }

/// The newest CUDA version that the driver serves, or 0 with no driver.
int driver_level() {
  int version = 0;
  cudaDriverGetVersion(&version);
  return version;
}

/// Only NVML knows the driver's own number, such as "580.65.06".
std::string driver_version() {
  const std::string version = nvidia_driver_version();
  return version.empty() ? "for CUDA " + version_text(driver_level()) : version;
}

MissingRuntime why_no_device(cudaError_t status) {
  const std::string install = fmt::format("NVIDIA's driver {} or later", CUDART_VERSION >= 13000 ? 580 : 525);
  if (driver_level() == 0 || status == cudaErrorStubLibrary) {
    return {Runtime::cuda, "no NVIDIA driver is installed", "for an NVIDIA GPU, install " + install};
  }
  if (status == cudaErrorInsufficientDriver) {
    return {Runtime::cuda,
            fmt::format("the NVIDIA driver serves CUDA {}, too old for this build's CUDA {}",
                        version_text(driver_level()), version_text(CUDART_VERSION)),
            fmt::format("install {}, or use the card through OpenCL", install)};
  }
  if (status == cudaErrorNoDevice || status == cudaSuccess) {
    return {Runtime::cuda, "the NVIDIA driver has no device",
            "check that nvidia-smi lists the card, and that CUDA_VISIBLE_DEVICES does not hide it"};
  }
  return {Runtime::cuda, message_of(status, "cudaGetDeviceCount"), check_driver};
}

/// Two transfers in each cycle of the reported clock. That rule fails for memory shared with the processor.
double peak_gbps(int ordinal, const cudaDeviceProp& device) {
  if (device.integrated != 0) return 0;
  return 2e-6 * device_attribute(ordinal, cudaDevAttrMemoryClockRate) * device.memoryBusWidth / 8;
}

DeviceInfo describe(int ordinal, const std::string& driver) {
  const cudaDeviceProp device = device_properties(ordinal);
  return {
      .runtime = Runtime::cuda,
      .type = DeviceType::gpu,
      .name = device.name,
      .vendor = "NVIDIA Corporation",
      .platform = "CUDA",
      .driver = driver,
      .runtime_version = "CUDA " + version_text(CUDART_VERSION),
      .compute_capability = ComputeCapability{device.major, device.minor},
      .locator = fmt::to_string(ordinal),
      .uuid = uuid_text(std::as_bytes(std::span(device.uuid.bytes))),
      .pci_address =
          pci_text(static_cast<unsigned>(device.pciDomainID), static_cast<unsigned>(device.pciBusID),
                   static_cast<unsigned>(device.pciDeviceID), 0),
      .compute_units = device.multiProcessorCount,
      .clock_mhz = device_attribute(ordinal, cudaDevAttrClockRate) / 1000.0,
      .has_double = true,
      .has_half = ComputeCapability{device.major, device.minor} >= ComputeCapability{5, 3},
      .max_work_group = static_cast<std::uint64_t>(device.maxThreadsPerBlock),
      .local_memory_bytes = device.sharedMemPerBlockOptin,
      .global_memory_bytes = device.totalGlobalMem,
      .max_buffer_bytes = device.totalGlobalMem,
      .cache_bytes = static_cast<std::uint64_t>(device.l2CacheSize),
      .peak_gbps = peak_gbps(ordinal, device),
  };
}

std::string how_to_get_nvrtc(ComputeCapability architecture) {
  if (architecture < ComputeCapability{5, 0}) return "use this card through OpenCL";
  return nvrtc_install_command(architecture < ComputeCapability{7, 5} ? 12 : CUDART_VERSION / 1000);
}

/// A device that no compiler serves cannot run our kernels, so it counts as missing.
void add_if_served(DeviceInfo device, Inventory& found) {
  try {
    device.runtime_version += ", NVRTC " + nvrtc_version(*device.compute_capability);
    found.devices.push_back(device);
  } catch (const DeviceError& error) {
    found.missing.push_back({Runtime::cuda, fmt::format("{}: {}", device.name, error.what()),
                             how_to_get_nvrtc(*device.compute_capability)});
  }
}

}  // namespace
}  // namespace cuda

Inventory discover_cuda() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status != cudaSuccess || count == 0) return {.missing = {cuda::why_no_device(status)}};
  const std::string driver = cuda::driver_version();
  Inventory found;
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    try {
      cuda::add_if_served(cuda::describe(ordinal, driver), found);
    } catch (const DeviceError& error) {
      found.missing.push_back(
          {Runtime::cuda, fmt::format("CUDA device {}: {}", ordinal, error.what()), cuda::check_driver});
    }
  }
  return found;
}

}  // namespace flopsmith
