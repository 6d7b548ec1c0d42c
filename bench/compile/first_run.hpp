#pragma once

#include "bench/worker/protocol.hpp"
#include "kernels/gemm/problem.hpp"

namespace flopsmith::compile {

/// The values of `TimeBuild::kernel`. With neither, the kernel is the smallest that can be checked.
inline constexpr const char* peak_kernel = "peak";
inline constexpr const char* gemm_kernel = "gemm";

/// The float GEMM of the standard run. Its kernel is the one that is compiled.
gemm::Problem standard_problem(const DeviceInfo& device);

/// Without the salt. Touches no driver.
Source source_of(const protocol::TimeBuild& request);

/// Builds the kernel, runs it once on very little data, and checks what that launch wrote.
protocol::BuildTimed time_first_run(Device& device, const protocol::TimeBuild& request);

}  // namespace flopsmith::compile
