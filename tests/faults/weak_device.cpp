// A small, old GPU that nobody has heard of. What oversteps its limits is refused, and logged as a violation.

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <numeric>
#include <optional>

#include "tests/faults/layer.hpp"

namespace flopsmith::faults {
namespace {

constexpr std::size_t work_items = 32;
constexpr cl_ulong local_bytes = 16 << 10;
constexpr cl_ulong buffer_bytes = 64 << 20;
constexpr cl_ulong global_bytes = 256 << 20;
constexpr const char* version = "OpenCL 1.1 Pebble";

/// Goes before every source.
constexpr const char* no_wide_types = R"(#undef cl_khr_fp64
#undef cl_khr_fp16
#pragma GCC poison double double2 double3 double4 double8 double16
#line 1
)";

std::atomic<cl_ulong> bytes_in_use;

cl_int violation(const std::string& what, cl_int error) {
  log("violation", what);
  return error;
}

std::optional<cl_int> describe(cl_device_info name, const Reply& reply) {
  const Rule& rule = *rule_for("weak");
  switch (name) {
    case CL_DEVICE_NAME:
      log("weak", "gave its name");
      return reply.text(rule.text("name", "Pebble 100"));
    case CL_DEVICE_VENDOR:
      return reply.text(rule.text("vendor", "Acme"));
    case CL_DEVICE_TYPE:
      return reply.plain<cl_device_type>(CL_DEVICE_TYPE_GPU);
    case CL_DEVICE_VERSION:
      return reply.text(version);
    case CL_DEVICE_OPENCL_C_VERSION:
      return reply.text("OpenCL C 1.1 ");
    case CL_DEVICE_EXTENSIONS:
      return reply.text("cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics");
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT:
      return reply.plain<cl_uint>(1);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
      return reply.plain(work_items);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
      return reply.plain(std::array{work_items, work_items, work_items});
    case CL_DEVICE_LOCAL_MEM_SIZE:
      return reply.plain(local_bytes);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
      return reply.plain(buffer_bytes);
    case CL_DEVICE_GLOBAL_MEM_SIZE:
      return reply.plain(global_bytes);
    case CL_DEVICE_GLOBAL_MEM_CACHE_SIZE:
      return reply.plain<cl_ulong>(128 << 10);
    default:
      return name > CL_DEVICE_OPENCL_C_VERSION ? std::optional(CL_INVALID_VALUE) : std::nullopt;
  }
}

void pose(cl_icd_dispatch& table) {
  wrap(table.clGetPlatformInfo, [](auto next, auto platform, auto name, auto... reply) {
    return name == CL_PLATFORM_VERSION ? Reply{reply...}.text(version) : next(platform, name, reply...);
  });
  wrap(table.clGetDeviceIDs, [](auto next, auto platform, cl_device_type type, auto... rest) {
    return (type & CL_DEVICE_TYPE_GPU) != 0 ? next(platform, CL_DEVICE_TYPE_ALL, rest...)
                                            : CL_DEVICE_NOT_FOUND;
  });
  wrap(table.clGetDeviceInfo, [](auto next, auto device, auto name, auto... reply) {
    const auto status = describe(name, {reply...});
    return status ? *status : next(device, name, reply...);
  });
  // It hands out no binaries, which spares PoCL a second compilation.
  wrap(table.clGetProgramInfo, [](auto next, auto program, auto name, auto... reply) {
    if (name == CL_PROGRAM_BINARY_SIZES) return Reply{reply...}.plain(std::size_t{0});
    return name == CL_PROGRAM_BINARIES ? CL_SUCCESS : next(program, name, reply...);
  });

  // The table of a real 1.1 driver ends here, and a call beyond it jumps to nowhere.
  const auto beyond = +[] {
    log("violation", "a call from after OpenCL 1.1");
    crash();
  };
  for (auto at = offsetof(cl_icd_dispatch, clCreateSubDevices); at < sizeof table; at += sizeof beyond) {
    std::memcpy(reinterpret_cast<char*>(&table) + at, &beyond, sizeof beyond);
  }
}

void limit_language_and_memory(cl_icd_dispatch& table) {
  wrap(table.clCreateProgramWithSource, [](auto next, auto context, cl_uint count, const char** parts,
                                           const std::size_t* lengths, auto status) {
    std::string source = no_wide_types;
    for (cl_uint i = 0; i < count; ++i) {
      source.append(parts[i], lengths != nullptr && lengths[i] > 0 ? lengths[i] : std::strlen(parts[i]));
    }
    const char* whole = source.c_str();
    return next(context, 1, &whole, nullptr, status);
  });
  wrap(table.clBuildProgram,
       [](auto next, auto program, auto count, auto devices, const char* given, auto... rest) {
         const std::string options = std::string(given != nullptr ? given : "") + " -cl-std=CL1.1";
         if (options.find("-cl-std") < options.find("-cl-std=CL1.1"))
           return violation(options, CL_INVALID_BUILD_OPTIONS);
         const cl_int status = next(program, count, devices, options.c_str(), rest...);
         return status == CL_SUCCESS ? status : violation("a source that does not build", status);
       });
  wrap(table.clCreateBuffer,
       [](auto next, auto context, auto flags, std::size_t bytes, void* host, cl_int* status) -> cl_mem {
         const std::string what = "a buffer of " + std::to_string(bytes);
         if (bytes > buffer_bytes) return refuse(status, violation(what, CL_INVALID_BUFFER_SIZE));
         if (bytes_in_use + bytes > global_bytes) {
           return refuse(status, violation(what + " beyond the memory", CL_MEM_OBJECT_ALLOCATION_FAILURE));
         }
         cl_mem buffer = next(context, flags, bytes, host, status);
         if (buffer == nullptr) return buffer;
         bytes_in_use += bytes;
         const auto release = [](cl_mem, void* size) {
           bytes_in_use -= *std::unique_ptr<std::size_t>(static_cast<std::size_t*>(size));
         };
         driver.clSetMemObjectDestructorCallback(buffer, release, new std::size_t(bytes));
         return buffer;
       });
}

/// What a built kernel can take, where that is less than the real driver allows.
std::optional<std::size_t> block_limit(cl_kernel kernel) {
  const Rule* rule = rule_for("kernel-limit");
  if (rule != nullptr && name_of(kernel).find(rule->text("of", "")) != std::string::npos) {
    log("kernel-limit", name_of(kernel));
    return static_cast<std::size_t>(rule->number("items", 16));
  }
  return rule_for("weak") != nullptr ? std::optional(work_items) : std::nullopt;
}

void limit_launches(cl_icd_dispatch& table) {
  wrap(table.clGetKernelWorkGroupInfo,
       [](auto next, cl_kernel kernel, auto device, auto name, auto... reply) {
         const auto limit = name == CL_KERNEL_WORK_GROUP_SIZE ? block_limit(kernel) : std::nullopt;
         return limit ? Reply{reply...}.plain(*limit) : next(kernel, device, name, reply...);
       });
  wrap(table.clEnqueueNDRangeKernel, [](auto next, auto queue, cl_kernel kernel, cl_uint dimensions,
                                        auto offset, auto global, const std::size_t* local, auto... rest) {
    const std::size_t block =
        local != nullptr ? std::accumulate(local, local + dimensions, std::size_t{1}, std::multiplies()) : 1;
    if (block > block_limit(kernel).value_or(block)) {
      return violation(name_of(kernel) + " in blocks of " + std::to_string(block),
                       CL_INVALID_WORK_GROUP_SIZE);
    }
    cl_ulong needed = 0;
    driver.clGetKernelWorkGroupInfo(kernel, nullptr, CL_KERNEL_LOCAL_MEM_SIZE, sizeof needed, &needed,
                                    nullptr);
    if (rule_for("weak") != nullptr && needed > local_bytes) {
      return violation(name_of(kernel) + " with local bytes: " + std::to_string(needed), CL_OUT_OF_RESOURCES);
    }
    return next(queue, kernel, dimensions, offset, global, local, rest...);
  });
}

}  // namespace

void add_weak_device(cl_icd_dispatch& table) {
  limit_launches(table);
  if (rule_for("weak") == nullptr) return;
  limit_language_and_memory(table);
  pose(table);
}

}  // namespace flopsmith::faults
