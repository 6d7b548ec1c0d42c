#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "results/names.hpp"

namespace flopsmith {

/// `host` is the processor as a native library uses it. It runs peers, never our kernels.
enum class Runtime { opencl, cuda, host };
constexpr auto labels_of(Runtime) { return std::to_array<std::string_view>({"opencl", "cuda", "host"}); }

enum class DeviceType { gpu, cpu, accelerator };
constexpr auto labels_of(DeviceType) {
  return std::to_array<std::string_view>({"gpu", "cpu", "accelerator"});
}

/// The part of a device that does a kernel's arithmetic. A row names it in details["unit"].
enum class Unit { fma, matrix };
constexpr auto labels_of(Unit) { return std::to_array<std::string_view>({"fma", "matrix"}); }

struct ComputeCapability {
  int major = 0;
  int minor = 0;
  /// As in an architecture's name: 86 for sm_86.
  [[nodiscard]] int number() const { return 10 * major + minor; }
  auto operator<=>(const ComputeCapability&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// The processor behind a CPU device, as the host sees it.
struct CpuInfo {
  std::string microarchitecture;  ///< Such as "zen3" or "golden-cove"; empty when unknown.
  int physical_cores = 0;         ///< Those that the device's threads may run on.
  int vector_bits = 0;            ///< The widest vector registers.
  bool operator==(const CpuInfo&) const = default;
};

/// One device as one runtime reports it. A number that is 0, or text that is empty, is unknown.
struct DeviceInfo {
  int index = 0;  ///< What `--device` takes, and what rows refer to.
  int card = 0;   ///< Devices that share it are one piece of hardware.
  Runtime runtime = Runtime::opencl;
  DeviceType type = DeviceType::gpu;

  std::string name;
  std::string vendor;
  std::string board;     ///< AMD's marketing name, where `name` is the chip's.
  std::string platform;  ///< The OpenCL platform's name, or "CUDA".
  std::string driver;
  std::string runtime_version;  ///< Such as "OpenCL 3.0 PoCL", or "CUDA 13.0, NVRTC 13.0".
  std::optional<ComputeCapability> compute_capability;
  std::optional<CpuInfo> cpu;

  std::string locator;  ///< How its runtime finds it again in another process.
  std::string uuid;
  std::string pci_address;

  int compute_units = 0;
  double clock_mhz = 0;
  bool clock_measured = false;  ///< Timed by us, not reported by the driver.
  int float_vector_width = 1;   ///< Floats in a native vector.
  bool has_double = false;
  bool has_half = false;  ///< Kernels may compute in `half`. Matrix units do not depend on it.
  std::uint64_t max_work_group = 0;
  std::uint64_t local_memory_bytes = 0;  ///< The most that one work-group may use.
  std::uint64_t global_memory_bytes = 0;
  std::uint64_t max_buffer_bytes = 0;
  std::uint64_t cache_bytes = 0;  ///< The last level before global memory.
  double peak_gbps = 0;           ///< Of global memory, in theory.

  /// Theoretical FMA peak by scalar type. A type whose peak is unknown is absent.
  std::map<std::string, double> peak_gflops;
  /// The same for the matrix units, on dense inputs. Sums are float, but double for double and int for int8.
  std::map<std::string, double> matrix_peak_gflops;

  [[nodiscard]] const std::map<std::string, double>& peaks(Unit unit) const {
    return unit == Unit::fma ? peak_gflops : matrix_peak_gflops;
  }
  bool operator==(const DeviceInfo&) const = default;
};

}  // namespace flopsmith
