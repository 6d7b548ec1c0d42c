#include "bench/runtime/runtimes.hpp"

#include <array>

#include "bench/runtime/back_ends.hpp"

namespace flopsmith {

#ifdef FLOPSMITH_CUDA_ABSENCE
constexpr const char* no_cuda = "this build has no CUDA back end: " FLOPSMITH_CUDA_ABSENCE;

Inventory discover_cuda() {
  return {.missing = {{Runtime::cuda, no_cuda,
                       "install CUDA toolkit 13 (12.9 for Maxwell to Volta), then build again with "
                       "FLOPSMITH_CUDA=ON"}}};
}

std::unique_ptr<Device> open_cuda(const DeviceInfo&) { throw DeviceError(no_cuda); }
#endif

namespace {

struct BackEnd {
  Inventory (*discover)();
  std::unique_ptr<Device> (*open)(const DeviceInfo&);
};

BackEnd back_end(Runtime runtime) {
  // In the order of Runtime.
  constexpr std::array all{
      BackEnd{discover_opencl, open_opencl},
      BackEnd{discover_cuda, open_cuda},
      BackEnd{discover_host, open_host},
  };
  static_assert(all.size() == labels_of(Runtime{}).size());
  return all.at(static_cast<std::size_t>(runtime));
}

}  // namespace

Inventory discover(Runtime runtime) { return back_end(runtime).discover(); }

std::unique_ptr<Device> open_device(const DeviceInfo& device) {
  return back_end(device.runtime).open(device);
}

}  // namespace flopsmith
