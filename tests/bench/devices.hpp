#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/runtime/nvrtc.hpp"
#include "bench/runtime/runtimes.hpp"

namespace flopsmith {

/// Opens the runtime's devices of one type. They stay open to the end, since static destructors may run after
/// their driver's.
inline std::vector<Device*> open_all(Runtime runtime, DeviceType type) {
  std::vector<Device*> opened;
  for (const DeviceInfo& info : discover(runtime).devices) {
    if (info.type == type) opened.push_back(open_device(info).release());
  }
  return opened;
}

/// Every machine that runs the tests has one, so its absence fails the test.
inline Device& opencl_cpu() {
  static const auto& all = *new auto(open_all(Runtime::opencl, DeviceType::cpu));
  if (all.empty()) throw std::runtime_error("the tests need an OpenCL CPU device: install pocl-opencl-icd");
  return *all.front();
}

inline Device& host_cpu() {
  static Device* const device = open_all(Runtime::host, DeviceType::cpu).at(0);
  return *device;
}

/// Every GPU under every runtime. Empty without one.
inline std::vector<Device*> gpus() {
  static const auto& all = *new auto([] {
    auto found = open_all(Runtime::opencl, DeviceType::gpu);
    for (Device* device : open_all(Runtime::cuda, DeviceType::gpu)) found.push_back(device);
    return found;
  }());
  return all;
}

inline std::vector<Device*> gpus_of(Runtime runtime) {
  auto devices = gpus();
  std::erase_if(devices, [&](const Device* device) { return device->info().runtime != runtime; });
  return devices;
}

template <class Value>
std::unique_ptr<Buffer> upload(Device& device, const std::vector<Value>& values) {
  auto buffer = device.allocate(values.size() * sizeof(Value));
  buffer->write(0, std::as_bytes(std::span(values)));
  return buffer;
}

template <class Value>
std::vector<Value> download(Buffer& buffer, std::size_t count) {
  std::vector<Value> values(count);
  buffer.read(0, std::as_writable_bytes(std::span(values)));
  return values;
}

/// Why a test that compiles CUDA should skip, or nothing. With FLOPSMITH_REQUIRE_NVRTC set it runs, and
/// fails.
inline std::string reason_to_skip_nvrtc() {
  try {
    if (std::getenv("FLOPSMITH_REQUIRE_NVRTC") == nullptr) nvrtc_version({9, 0});
    return "";
  } catch (const DeviceError& error) {
    return error.what();
  }
}

}  // namespace flopsmith

#define SKIP_WITHOUT_NVRTC() \
  if (const auto reason = ::flopsmith::reason_to_skip_nvrtc(); !reason.empty()) GTEST_SKIP() << reason

#define SKIP_WITHOUT_GPU() \
  if (::flopsmith::gpus().empty()) GTEST_SKIP() << "no GPU"
