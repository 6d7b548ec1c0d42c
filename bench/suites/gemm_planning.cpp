#include "bench/suites/gemm_planning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "bench/gemm/generated.hpp"
#include "bench/gemm/shapes.hpp"
#include "results/hardware/theoretical_peak.hpp"
#include "results/shape.hpp"

namespace flopsmith {
namespace {

/// The matrix units, unless they are known to be slower.
Unit faster_unit(const DeviceInfo& device, const std::string& type) {
  const auto matrix = peak_of(device, Unit::matrix, type);
  return matrix && matrix < peak_of(device, Unit::fma, type) ? Unit::fma : Unit::matrix;
}

}  // namespace

std::string GemmTask::name() const {
  return fmt::format("{} {} {}", type, follows_speed ? "auto" : to_string(shape), transposes);
}

Row GemmTask::row(std::string suite, const DeviceInfo& device) const {
  return {.device = device.index,
          .suite = std::move(suite),
          .name = name(),
          .type = type,
          .gemm = GemmCase{shape, transposes},
          .unit = "GFLOP/s"};
}

std::vector<GemmTask> gemm_tasks(const Card& card, const Settings& settings, ShapeList more) {
  gemm::check_scalars(settings.gemm);
  const DeviceInfo& device = card.selected.front();
  std::vector<GemmTask> tasks;
  for (const std::string& type : types_of(settings)) {
    const Scalar scalar = scalar_named(type).value_or(Scalar::float32);
    std::vector<Shape> shapes = settings.gemm.shapes;
    for (const Shape& shape : more != nullptr ? more(device, scalar) : std::vector<Shape>{}) {
      if (std::ranges::count(shapes, shape) == 0) shapes.push_back(shape);
    }
    const bool follows_speed = shapes.empty() && gemm::must_be_timed(device, scalar);
    for (const Shape& shape : or_default(shapes, {gemm::largest_standard_shape(device, scalar)})) {
      for (const std::string& transposes : or_default(settings.gemm.transposes, {"NN"})) {
        tasks.push_back({type, shape, transposes, follows_speed});
      }
    }
  }
  return tasks;
}

gemm::Problem problem_of(const Row& row, const GemmSettings& settings) {
  return gemm::problem_of(*scalar_named(row.type), row.gemm->shape, row.gemm->transposes, settings);
}

void refuse_if_too_big(Case& planned, const Card& card) {
  const Row& first = planned.rows.front();
  const auto type = scalar_named(first.type);
  if (!type) return;
  std::set<int> devices;
  for (const Row& row : planned.rows) devices.insert(row.device);
  for (const DeviceInfo& device : card.selected) {
    if (!devices.contains(device.index)) continue;
    if (const auto reason =
            gemm::too_big(device, *type, first.gemm->shape, static_cast<int>(devices.size()))) {
      planned.impossible = true;
      for (Row& row : planned.rows) row = without_number(row, Status::skipped, *reason);
    }
  }
}

Unit unit_of(const gemm::Config& config) {
  return gemm::find_family(config.family)->on_matrix_units ? Unit::matrix : Unit::fma;
}

SamplingRule gemm_sampling(bool quick) {
  if (quick) return {.sample_seconds = 0.004, .min_samples = 3, .budget_seconds = 0.05};
  return {.sample_seconds = 0.015, .min_samples = 9, .budget_seconds = 0.6};
}

Row finished(const Row& row, const gemm::Outcome& outcome, const gemm::Problem& problem,
             const DeviceInfo& device) {
  if (outcome.fault) return without_number(row, Status::wrong, *outcome.fault);
  return with_flop_rate(row, outcome.timing, problem.flops(), device,
                        unit_of(row).value_or(faster_unit(device, row.type)));
}

}  // namespace flopsmith
