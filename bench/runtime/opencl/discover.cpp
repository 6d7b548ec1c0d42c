#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/trim.hpp>
#include <locale>
#include <vector>

#include "bench/runtime/back_ends.hpp"
#include "bench/runtime/card_address.hpp"
#include "bench/runtime/checks.hpp"
#include "bench/runtime/host/processor.hpp"
#include "bench/runtime/opencl/api.hpp"
#include "bench/runtime/opencl/drivers.hpp"

namespace flopsmith {
namespace opencl {
namespace {

/// Drivers pad with spaces, and some with NULs.
std::string tidy(const std::string& text) {
  return boost::trim_copy(text.substr(0, text.find('\0')), std::locale::classic());
}

/// For what a driver may not know, even when it lists the extension.
template <class Value>
std::optional<Value> ask(const cl::Device& device, cl_device_info query) {
  Value value{};
  if (clGetDeviceInfo(device(), query, sizeof value, &value, nullptr) != CL_SUCCESS) return std::nullopt;
  return value;
}

// Not every version of the headers has these queries, hence the numbers.
std::string pci_address(const cl::Device& device) {
  if (has_extension(device, "cl_khr_pci_bus_info")) {
    if (const auto at = ask<std::array<cl_uint, 4>>(device, 0x410F)) {
      return pci_text(at->at(0), at->at(1), at->at(2), at->at(3));
    }
  }
  if (has_extension(device, "cl_nv_device_attribute_query")) {
    const auto bus = ask<cl_uint>(device, 0x4008);
    const auto slot = ask<cl_uint>(device, 0x4009);
    if (bus && slot) return pci_text(ask<cl_uint>(device, 0x400A).value_or(0), *bus, *slot >> 3, *slot & 7);
  }
  if (has_extension(device, "cl_amd_device_attribute_query")) {
    // CL_DEVICE_TOPOLOGY_AMD: a type, which is 1 for PCI, and at the end bus, device and function.
    if (const auto at = ask<std::array<cl_uchar, 24>>(device, 0x4037); at && at->front() == 1) {
      return pci_text(0, at->at(21), at->at(22), at->at(23));
    }
  }
  return "";
}

void add_vendor_facts(const cl::Device& device, DeviceInfo& info) {
  if (has_extension(device, "cl_nv_device_attribute_query")) {
    const auto major = ask<int>(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV);
    const auto minor = ask<int>(device, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
    if (major && minor) info.compute_capability = ComputeCapability{*major, *minor};
  }
  if (has_extension(device, "cl_amd_device_attribute_query")) {
    if (const auto board = ask<std::array<char, 256>>(device, CL_DEVICE_BOARD_NAME_AMD)) {
      info.board = tidy({board->begin(), board->end()});
    }
  }
  if (has_extension(device, "cl_khr_device_uuid")) {
    if (const auto uuid = ask<std::array<std::byte, 16>>(device, CL_DEVICE_UUID_KHR)) {
      info.uuid = uuid_text(*uuid);
    }
  }
  info.pci_address = pci_address(device);
}

DeviceType type_of(const cl::Device& device) {
  const cl_device_type bits = device.getInfo<CL_DEVICE_TYPE>();
  if ((bits & CL_DEVICE_TYPE_CPU) != 0) return DeviceType::cpu;
  return (bits & CL_DEVICE_TYPE_GPU) != 0 ? DeviceType::gpu : DeviceType::accelerator;
}

/// NVIDIA and AMD answer with the size of their GPUs' first-level caches.
std::uint64_t last_cache_bytes(const cl::Device& device) {
  const cl_uint vendor = ask<cl_uint>(device, CL_DEVICE_VENDOR_ID).value_or(0);
  if (vendor == 0x10DE || vendor == 0x1002) return 0;
  return ask<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE).value_or(0);
}

DeviceInfo describe(const cl::Platform& platform, const cl::Device& device, const std::string& locator) {
  const std::string version = device.getInfo<CL_DEVICE_VERSION>();
  DeviceInfo info{
      .runtime = Runtime::opencl,
      .type = type_of(device),
      .name = tidy(device.getInfo<CL_DEVICE_NAME>()),
      .vendor = tidy(device.getInfo<CL_DEVICE_VENDOR>()),
      .platform = tidy(platform.getInfo<CL_PLATFORM_NAME>()),
      .driver = tidy(device.getInfo<CL_DRIVER_VERSION>()),
      .runtime_version = tidy(version.substr(0, version.find("HSTR:"))),  // PoCL appends its build target.
      .locator = locator,
      .compute_units = static_cast<int>(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()),
      .clock_mhz = static_cast<double>(device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>()),
      .float_vector_width = std::max(1, ask<int>(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT).value_or(1)),
      .has_double = has_extension(device, "cl_khr_fp64") || has_extension(device, "cl_amd_fp64"),
      .has_half = has_extension(device, "cl_khr_fp16"),
      .max_work_group = std::min(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                                 device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0)),
      .local_memory_bytes = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(),
      .global_memory_bytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
      .max_buffer_bytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
      .cache_bytes = last_cache_bytes(device),
  };
  add_vendor_facts(device, info);
  if (info.type == DeviceType::cpu) add_processor_facts(info);
  return info;
}

/// Calls `visit` with each platform, device and locator. Returns what went wrong on the way, which hides no
/// other platform or device.
template <class Visit>
std::vector<std::string> for_each_device(Visit visit) {
  std::vector<std::string> problems;
  const auto attempt = [&problems](const std::string& subject, auto calls) {
    try {
      calls();
    } catch (const cl::Error& error) {
      if (error.err() == CL_PLATFORM_NOT_FOUND_KHR) return;
      problems.push_back(fmt::format("{} does not answer: {}", subject, message_of(error)));
    }
  };
  std::vector<cl::Platform> platforms;
  attempt("the OpenCL loader", [&] { cl::Platform::get(&platforms); });
  for (std::size_t p = 0; p < platforms.size(); ++p) {
    std::string platform = fmt::format("OpenCL platform {}", p);
    std::vector<cl::Device> devices;
    attempt(platform,
            [&] { platform += fmt::format(" ({})", tidy(platforms[p].getInfo<CL_PLATFORM_NAME>())); });
    attempt(platform, [&] { platforms[p].getDevices(CL_DEVICE_TYPE_ALL, &devices); });
    for (std::size_t d = 0; d < devices.size(); ++d) {
      attempt(fmt::format("device {} of {}", d, platform),
              [&] { visit(platforms[p], devices[d], fmt::format("{}:{}", p, d)); });
    }
  }
  return problems;
}

/// A device may be switched off, and an embedded one may take only binaries.
void add_if_usable(const cl::Platform& platform, const cl::Device& device, const std::string& locator,
                   Inventory& found) {
  const DeviceInfo info = describe(platform, device, locator);
  if (ask<cl_bool>(device, CL_DEVICE_AVAILABLE) == CL_FALSE) {
    found.missing.push_back({Runtime::opencl, info.name + " is not available, its driver says",
                             "check that it is switched on, and that no other program has it to itself"});
  } else if (ask<cl_bool>(device, CL_DEVICE_COMPILER_AVAILABLE) == CL_FALSE) {
    found.missing.push_back(
        {Runtime::opencl, info.name + " has no OpenCL C compiler", "install a driver that has one"});
  } else {
    found.devices.push_back(info);
  }
}

}  // namespace

bool has_extension(const cl::Device& device, const std::string& extension) {
  const std::string listed = fmt::format(" {} ", tidy(device.getInfo<CL_DEVICE_EXTENSIONS>()));
  return listed.find(fmt::format(" {} ", extension)) != std::string::npos;
}

cl::Device find_device(const DeviceInfo& described) {
  // A platform's number depends on which drivers the loader was shown.
  cl::Device found;
  for_each_device([&](const cl::Platform& platform, const cl::Device& device, const std::string& locator) {
    if (locator.ends_with(':' + position_on_platform(described)) &&
        tidy(platform.getInfo<CL_PLATFORM_NAME>()) == described.platform &&
        tidy(device.getInfo<CL_DEVICE_NAME>()) == described.name &&
        pci_address(device) == described.pci_address) {
      found = device;
    }
  });
  check_same_device(described, found() != nullptr ? described.name : "");
  return found;
}

}  // namespace opencl

Inventory discover_opencl() {
  Inventory found;
  const auto lack = [&found](const std::string& reason, const std::string& remedy) {
    found.missing.push_back({Runtime::opencl, reason, remedy});
  };
  try {
    const auto problems =
        opencl::for_each_device([&](const auto&... place) { opencl::add_if_usable(place..., found); });
    for (const auto& problem : problems) lack(problem, "reinstall or remove that driver");
  } catch (const DeviceError& error) {
    lack(error.what(), fmt::format("install ocl-icd-libopencl1, then {}", opencl::how_to_get_a_driver));
  }
  return found;
}

}  // namespace flopsmith
