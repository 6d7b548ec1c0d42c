#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include <atomic>
#include <cstring>
#include <string>
#include <string_view>

#include "tests/faults/effects.hpp"
#include "tests/faults/rules.hpp"

namespace flopsmith::faults {

/// The real driver, for the layer's own calls.
inline cl_icd_dispatch driver;

/// Commands since the host last waited for a queue.
inline std::atomic<int> commands_queued;
/// Commands that were left out or cut short.
inline std::atomic<int> commands_cheated;

// Each puts its faults around the table's calls.
void add_lost_work(cl_icd_dispatch& table);
void add_timer(cl_icd_dispatch& table);
void add_failures(cl_icd_dispatch& table);
void add_weak_device(cl_icd_dispatch& table);

/// Routes an entry through `Hook`, a lambda that takes the former entry and then the call's arguments.
template <class Hook, class Result, class... Arguments>
void wrap(Result (*&entry)(Arguments...), Hook /*hook*/) {
  static Result (*former)(Arguments...);
  former = entry;
  entry = [](Arguments... arguments) -> Result { return Hook()(former, arguments...); };
}

/// Answers a query, as every clGet...Info call does.
struct Reply {
  std::size_t capacity;
  void* value;
  std::size_t* size;

  [[nodiscard]] cl_int bytes(const void* from, std::size_t count) const {
    if (value != nullptr && capacity < count) return CL_INVALID_VALUE;
    if (value != nullptr) std::memcpy(value, from, count);
    if (size != nullptr) *size = count;
    return CL_SUCCESS;
  }
  [[nodiscard]] cl_int text(const std::string& text) const { return bytes(text.c_str(), text.size() + 1); }
  template <class Value>
  [[nodiscard]] cl_int plain(const Value& plain) const {
    return bytes(&plain, sizeof plain);
  }
};

template <class Query, class Object>
std::string text_of(Query query, Object object, cl_uint name) {
  std::size_t size = 0;
  query(object, name, 0, nullptr, &size);
  std::string text(size, '\0');
  query(object, name, size, text.data(), nullptr);
  return text.substr(0, text.find('\0'));
}

inline std::string name_of(cl_kernel kernel) {
  return text_of(driver.clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME);
}

/// A launch, whose kernel is then also the subject of the copies after it.
Call launch_of(cl_kernel kernel);
Call copy_at(std::string_view site);

/// For the calls that return an object and report their status apart.
inline std::nullptr_t refuse(cl_int* status, cl_int error) {
  if (status != nullptr) *status = error;
  return nullptr;
}

}  // namespace flopsmith::faults
