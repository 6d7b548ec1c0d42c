#include "bench/gemm/generated.hpp"

#include <algorithm>

#include "bench/gemm/refusal.hpp"

namespace flopsmith::gemm {
namespace {

auto or_refusal(const auto& step) {
  return or_if_refused(step,
                       [](const DeviceError& error) -> decltype(step()) { throw Refusal(error.what()); });
}

}  // namespace

Target target_of(const DeviceInfo& device) {
  Target target{.compute_units = device.compute_units,
                .vector_bytes = 4 * device.float_vector_width,
                .is_cuda = device.runtime == Runtime::cuda};
  if (device.max_work_group > 0) target.max_work_group = static_cast<std::int64_t>(device.max_work_group);
  if (device.local_memory_bytes > 0) {
    target.local_memory_bytes = static_cast<std::int64_t>(device.local_memory_bytes);
  }
  if (const auto capability = device.compute_capability) {
    target.capability = capability->number();
    // NVIDIA's OpenCL reports a kernel's local memory as the declared bytes plus the array's alignment. One
    // that declares it all builds and runs on an H100, but is then over the limit by the driver's own count.
    if (!target.is_cuda) target.local_memory_bytes -= 256;
    if (capability < ComputeCapability{3, 2}) target.registers_per_item = capability->major == 1 ? 124 : 63;
    if (capability->major < 3) target.registers_per_unit = capability->major == 1 ? 1 << 14 : 1 << 15;
  }
  return target;
}

Problem problem_of(Scalar type, const Shape& shape, std::string_view transposes,
                   const GemmSettings& settings) {
  return {type,           shape.m,      shape.n, shape.k, transposes.at(0) == 'T', transposes.at(1) == 'T',
          settings.alpha, settings.beta};
}

Shape shape_of(const Problem& problem) { return {problem.m, problem.n, problem.k}; }

std::string transposes_of(const Problem& problem) {
  return {problem.transpose_a ? 'T' : 'N', problem.transpose_b ? 'T' : 'N'};
}

Multiplier build_generated(Device& device, const Config& config, const Problem& problem) {
  const Target target = target_of(device.info());
  const std::shared_ptr<Program> program =
      or_refusal([&] { return device.build(plan(config, problem, target).job.source); });
  return
      [&device, config, target, program](const Problem& scaled, Buffer& a, Buffer& b, Buffer& c) -> Enqueue {
        const Plan planned = plan(config, scaled, target);
        const std::shared_ptr<Buffer> scratch =
            or_refusal([&] { return device.allocate(std::max<std::size_t>(planned.scratch_bytes, 1)); });
        std::vector<Enqueue> launches;
        for (const Launch& launch : planned.job.launches) {
          launches.push_back(or_refusal([&] {
            return program->bind(launch, std::array{&a, &b, &c, scratch.get()});
          }));
        }
        return [program, scratch, launches] {
          for (const Enqueue& launch : launches) or_refusal(launch);
        };
      };
}

}  // namespace flopsmith::gemm
