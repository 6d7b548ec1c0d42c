#include <fmt/core.h>

#include "bench/suites/planning.hpp"
#include "bench/tensor/matrix_peak.hpp"
#include "results/hardware/matrix_units.hpp"

namespace flopsmith {
namespace {

std::vector<std::string> matrix_types(const Settings& settings) {
  if (adds_half(settings)) return {"half"};
  std::vector<std::string> all;
  for (const tensor::Format& format : tensor::formats()) all.emplace_back(format.name);
  return or_default(settings.types, all);
}

std::optional<tensor::Instruction> instruction_on(const DeviceInfo& device, const std::string& type) {
  return tensor::instruction_for(type, device.compute_capability.value_or(ComputeCapability{}).number(),
                                 device.runtime == Runtime::cuda);
}

std::optional<std::string> why_not(const std::string& type, const DeviceInfo& device) {
  if (auto reason = matrix_type_unavailable(type, device)) return reason;
  if (instruction_on(device, type)) return std::nullopt;
  // What is left are instructions that the card would take, and only imitate.
  const auto [major, minor] = device.compute_capability.value();
  if (major > 12) return fmt::format("compute capability {}.{} is not supported yet", major, minor);
  if (type == "double") return "the device runs double matrix instructions no faster than its few FMA lanes";
  return major == 9 ? "Hopper's matrix units take fp8 only from wgmma, which NVIDIA's OpenCL cannot compile"
                    : "the device's matrix units take fp8 only from tcgen05, which is not supported yet";
}

Case case_for(const DeviceInfo& device, const std::string& type, const SamplingRule& rule) {
  Row row{.device = device.index,
          .suite = "tensor",
          .name = type + " matrix",
          .type = type,
          .unit = type == "int8" ? "GOP/s" : "GFLOP/s"};
  if (const auto reason = why_not(type, device)) row = without_number(row, Status::skipped, *reason);
  return {
      .name = "tensor " + type,
      .rows = {row},
      .expected_seconds = 0.5 + rule.min_samples * rule.sample_seconds,
      .run = [rule, instruction = instruction_on(device, type)](Session& session, const Attempt& attempt) {
        const Row& planned = attempt.rows.front();
        const auto alive = [&] { session.working_on(planned); };
        alive();
        session.finish(
            tensor::measure_peak(planned, session.device(planned.device), instruction.value(), rule, alive));
      }};
}

}  // namespace

std::vector<Case> plan_tensor(const Card& card, const Settings& settings) {
  const SamplingRule rule{
      .sample_seconds = 0.02, .min_samples = settings.quick ? 4 : 11, .budget_seconds = 0};
  std::vector<Case> cases;
  for (const DeviceInfo& device : card.selected) {
    for (const std::string& type : matrix_types(settings)) {
      // The standard run takes matrix units where it finds them, and does not list where it found none.
      if (!settings.standard || !why_not(type, device)) cases.push_back(case_for(device, type, rule));
    }
  }
  return cases;
}

}  // namespace flopsmith
