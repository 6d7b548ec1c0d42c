#pragma once

#include <memory>

#include "bench/gemm/matrices.hpp"
#include "kernels/gemm/generator.hpp"
#include "results/settings.hpp"

namespace flopsmith::gemm {

Target target_of(const DeviceInfo& device);

/// `transposes` is such as "NT".
Problem problem_of(Scalar type, const Shape& shape, std::string_view transposes,
                   const GemmSettings& settings);
Shape shape_of(const Problem& problem);
std::string transposes_of(const Problem& problem);

/// Builds the kernel, and may do so on any thread. The result serves the problem with any alpha and beta, and
/// what it binds owns all that it needs but the matrices. Building, binding and launching may each throw
/// Refusal.
Multiplier build_generated(Device& device, const Config& config, const Problem& problem);

}  // namespace flopsmith::gemm
