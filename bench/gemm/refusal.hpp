#pragma once

#include "bench/runtime/device.hpp"

namespace flopsmith::gemm {

/// The driver would not build, bind or launch a generated kernel. Another kernel may still run.
class Refusal : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

/// The result of `step`, or that of `instead(error)` if the driver says no. A lost device needs a new worker,
/// so that exception passes.
auto or_if_refused(const auto& step, const auto& instead) -> decltype(step()) {
  try {
    return step();
  } catch (const DeviceLost&) {
    throw;
  } catch (const DeviceError& error) {
    return instead(error);
  }
}

template <class Result>
Result unless_refused(const auto& step, Result otherwise) {
  return or_if_refused(step, [&](const DeviceError&) { return otherwise; });
}

}  // namespace flopsmith::gemm
