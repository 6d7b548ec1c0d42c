#include "bench/gemm/pace.hpp"

#include <algorithm>
#include <limits>

#include "bench/measure/timing.hpp"

namespace flopsmith::gemm {
namespace {

constexpr std::int64_t least_side = 64;

/// An eighth of a watchdog's 2 s, since a cube that outgrows the caches is slower than those before it.
constexpr double longest_seconds = 0.25;

Problem cube(Scalar type, std::int64_t side) { return {type, side, side, side}; }

double seconds_for(Device& device, const Config& config, const Problem& problem,
                   const std::function<void()>& alive) {
  const TestData data(problem, DataKind::random);
  Matrices matrices(device, problem);
  matrices.load(data);
  const Enqueue run = matrices.bind(build_generated(device, config, problem), data);
  double seconds = std::numeric_limits<double>::infinity();
  // The first launch may include the driver's last stage of compilation.
  for (int look = 0; look < 3; ++look) {
    alive();
    seconds = std::min(seconds, rough_seconds(device, run));
  }
  return seconds;
}

}  // namespace

std::int64_t Pace::safe_side(std::int64_t most) const {
  while (most > least_side && cube({}, most).flops() > flops_per_second * longest_seconds) most /= 2;
  return most;
}

Pace measure_pace(Device& device, const Config& config, Scalar type, std::int64_t most_side,
                  const std::function<void()>& alive) {
  // A small cube leaves units idle and is mostly launch cost, so it understates the speed.
  constexpr double telling_seconds = 0.02;
  for (std::int64_t side = least_side;;) {
    const double seconds = seconds_for(device, config, cube(type, side), alive);
    const Pace pace{cube(type, side).flops() / seconds};
    const std::int64_t next = std::min(4 * side, pace.safe_side(most_side));
    if (next <= side || seconds > telling_seconds) return pace;
    side = next;
  }
}

}  // namespace flopsmith::gemm
