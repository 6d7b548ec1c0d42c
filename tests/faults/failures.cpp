// Calls that crash, hang or return an error, and memory that turns out not to be there.

#include <map>
#include <mutex>
#include <set>

#include "tests/faults/layer.hpp"

namespace flopsmith::faults {
namespace {

/// Returns only if the call neither crashes nor hangs.
bool fails(const Call& call) {
  if (fires("crash", call) != nullptr) crash();
  if (fires("hang", call) != nullptr) hang();
  return fires("fail", call) != nullptr;
}

/// Buffers that were granted with no memory behind them, which shows only at their use.
class HollowBuffers {
 public:
  void created(cl_mem buffer, std::size_t bytes) {
    const std::lock_guard alone(mutex_);
    hollow_.erase(buffer);
    if (fires("no-memory", {"allocate", std::to_string(bytes)}) != nullptr) hollow_.insert(buffer);
  }

  void created(cl_kernel kernel) {
    const std::lock_guard alone(mutex_);
    arguments_.erase(kernel);
  }

  void set_argument(cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
    const std::lock_guard alone(mutex_);
    cl_mem buffer = nullptr;
    if (size == sizeof(void*) && value != nullptr) std::memcpy(&buffer, value, size);
    arguments_[kernel][index] = buffer;
  }

  bool includes(cl_mem buffer) {
    const std::lock_guard alone(mutex_);
    return hollow_.contains(buffer);
  }

  bool used_by(cl_kernel kernel) {
    const std::lock_guard alone(mutex_);
    for (const auto& [index, buffer] : arguments_[kernel]) {
      if (hollow_.contains(buffer)) return true;
    }
    return false;
  }

 private:
  std::mutex mutex_;
  std::set<cl_mem> hollow_;
  std::map<cl_kernel, std::map<cl_uint, cl_mem>> arguments_;
} hollow;

cl_int status_of(const Call& call, bool lacks_memory) {
  if (fails(call)) return CL_OUT_OF_RESOURCES;
  return lacks_memory ? CL_MEM_OBJECT_ALLOCATION_FAILURE : CL_SUCCESS;
}

void add_to_set_up(cl_icd_dispatch& table) {
  wrap(table.clGetDeviceIDs, [](auto next, cl_platform_id platform, auto... rest) {
    const std::string name = text_of(driver.clGetPlatformInfo, platform, CL_PLATFORM_NAME);
    return fails({"enumerate", name}) ? CL_OUT_OF_RESOURCES : next(platform, rest...);
  });
  wrap(table.clCreateCommandQueue, [](auto next, auto context, auto device, auto properties, cl_int* status) {
    return fails({"open"}) ? refuse(status, CL_OUT_OF_RESOURCES) : next(context, device, properties, status);
  });
  wrap(table.clBuildProgram, [](auto next, cl_program program, auto... rest) {
    const std::string source = text_of(driver.clGetProgramInfo, program, CL_PROGRAM_SOURCE);
    return fails({"build", source}) ? CL_BUILD_PROGRAM_FAILURE : next(program, rest...);
  });
  wrap(table.clCreateBuffer,
       [](auto next, auto context, auto flags, std::size_t bytes, void* host, cl_int* status) -> cl_mem {
         if (fails({"allocate", std::to_string(bytes)}))
           return refuse(status, CL_MEM_OBJECT_ALLOCATION_FAILURE);
         cl_mem buffer = next(context, flags, bytes, host, status);
         hollow.created(buffer, bytes);
         return buffer;
       });
  wrap(table.clCreateKernel, [](auto next, auto... all) {
    cl_kernel kernel = next(all...);
    hollow.created(kernel);
    return kernel;
  });
  wrap(table.clSetKernelArg, [](auto next, auto... all) {
    hollow.set_argument(all...);
    return next(all...);
  });
}

}  // namespace

void add_failures(cl_icd_dispatch& table) {
  add_to_set_up(table);
  wrap(table.clEnqueueNDRangeKernel, [](auto next, auto queue, cl_kernel kernel, auto... rest) {
    const cl_int status = status_of(launch_of(kernel), hollow.used_by(kernel));
    return status != CL_SUCCESS ? status : next(queue, kernel, rest...);
  });
  wrap(table.clEnqueueWriteBuffer, [](auto next, auto queue, cl_mem buffer, auto... rest) {
    const cl_int status = status_of(copy_at("write"), hollow.includes(buffer));
    return status != CL_SUCCESS ? status : next(queue, buffer, rest...);
  });
  wrap(table.clEnqueueReadBuffer, [](auto next, auto queue, cl_mem buffer, auto... rest) {
    const cl_int status = status_of(copy_at("read"), hollow.includes(buffer));
    return status != CL_SUCCESS ? status : next(queue, buffer, rest...);
  });
  wrap(table.clEnqueueCopyBuffer, [](auto next, auto queue, cl_mem from, cl_mem to, auto... rest) {
    const cl_int status = status_of(copy_at("copy"), hollow.includes(from) || hollow.includes(to));
    return status != CL_SUCCESS ? status : next(queue, from, to, rest...);
  });
}

}  // namespace flopsmith::faults
