#include "bench/suites/gemm_fitting.hpp"

#include "bench/gemm/refusal.hpp"
#include "bench/gemm/shapes.hpp"
#include "bench/runtime/watchdog.hpp"

namespace flopsmith {
namespace {

gemm::Pace pace_of(Session& session, const Row& row, const gemm::Config& config) {
  Device& device = session.device(row.device);
  const Scalar type = scalar_named(row.type).value();
  return gemm::measure_pace(device, config, type, gemm::largest_standard_shape(device.info(), type).m,
                            [&] { session.working_on(row); });
}

}  // namespace

gemm::Pace GemmFitting::usual_pace(Session& session, const Row& row) {
  const std::pair key(row.device, row.type);
  const DeviceInfo& device = session.device(row.device).info();
  const gemm::Problem typical{scalar_named(row.type).value(), 1024, 1024, 1024};
  for (Choice choice = choose_kernel(device, typical); !paces_.contains(key);) {
    if (!choice.config) throw DeviceError(choice.use.reason);
    try {
      paces_[key] = pace_of(session, row, *choice.config);
    } catch (const gemm::Refusal& refusal) {
      choice = choose_instead(device, typical, choice.use, refusal.what());
    }
  }
  return paces_.at(key);
}

GemmTask GemmFitting::sized(Session& session, const Row& row, GemmTask task) {
  if (!task.follows_speed) return task;
  const std::int64_t side = usual_pace(session, row).safe_side(task.shape.m);
  task.shape = {side, side, side};
  return task;
}

std::optional<std::string> GemmFitting::too_long(Session& session, const Row& row) {
  const DeviceInfo& device = session.device(row.device).info();
  const gemm::Problem problem = problem_of(row, {});
  const LaunchLimit limit(device, timeout_seconds_);
  const double lowest_share = gemm::must_be_timed(device, problem.type) ? 0.001 : 0.05;
  const double at_worst = problem.flops() / (lowest_share * 1e9 * gemm::assumed_gflops(device, problem.type));
  if (!limit.refusal(at_worst)) return std::nullopt;
  return limit.refusal(problem.flops() / usual_pace(session, row).flops_per_second);
}

std::optional<std::string> GemmFitting::too_long(Session& session, const Row& row,
                                                 const gemm::Config& config) const {
  return LaunchLimit(session.device(row.device).info(), timeout_seconds_)
      .refusal(problem_of(row, {}).flops() / pace_of(session, row, config).flops_per_second);
}

}  // namespace flopsmith
