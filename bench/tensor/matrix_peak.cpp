#include "bench/tensor/matrix_peak.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <random>

#include "bench/peak/loop_runner.hpp"
#include "bench/tensor/clock_watch.hpp"
#include "kernels/tensor/operands.hpp"
#include "kernels/tensor/tensor.hpp"

namespace flopsmith::tensor {
namespace {

/// Enough that some keep the matrix units busy while another adds up its checksum, and few enough to fit at
/// once.
constexpr std::int64_t blocks_a_unit = 4;

/// A card at its power limit takes about 0.2 s to find its clock, and NVML renews its reading every 0.1 s.
constexpr SamplingRule settling{.sample_seconds = 0.02, .min_samples = 8, .budget_seconds = 0};

void add_clock(Row& row, const ClockReading& clock) {
  row.details["clock_mhz"] = fmt::format("{:.0f}", clock.mhz);
  if (clock.power_limited) row.details["limited_by"] = "power";
  if (clock.heat_limited) row.details["limited_by"] = clock.power_limited ? "power and heat" : "heat";
}

}  // namespace

Row measure_peak(Row row, Device& device, const Instruction& instruction, const SamplingRule& rule,
                 const std::function<void()>& alive) {
  const ClockGauge gauge = clock_gauge(device.info());
  const Operands operands(instruction, std::random_device()());
  const auto elapsed_buffer = device.allocate(sizeof(Elapsed));
  peak::LoopRunner runner(device, source(instruction), operands.bytes(), alive, {elapsed_buffer.get()});
  const std::int64_t blocks = blocks_a_unit * std::max(1, device.info().compute_units);
  const peak::Loop loop{[&](std::int64_t iterations) { return launch(blocks, iterations); },
                        std::numeric_limits<std::int32_t>::max()};
  const std::int64_t iterations = loop.iterations_for(rule.sample_seconds, runner.estimate(loop));
  runner.measure(loop.launch(iterations), settling);

  Elapsed elapsed;
  elapsed_buffer->write(0, std::as_bytes(std::span(&elapsed, 1)));
  peak::Tally tally;
  const auto clock = clock_during(gauge, [&] { tally = runner.measure(loop.launch(iterations), rule); });
  elapsed_buffer->read(0, std::as_writable_bytes(std::span(&elapsed, 1)));

  row.details = {{"unit", std::string(name_of(Unit::matrix))},
                 {"instruction", instruction.name()},
                 {"blocks", std::to_string(blocks)},
                 {"iterations", std::to_string(iterations)}};
  if (const std::size_t wrong = tally.count_wrong(operands.checksums(iterations)); wrong > 0) {
    return without_number(
        row, Status::wrong,
        fmt::format("{} of {} work-items differ from the host's exact product", wrong, tally.outputs.size()));
  }
  std::optional<double> mhz;
  if (clock) {
    add_clock(row, *clock);
    mhz = clock->mhz;
  }
  // Under this load a card may run below the clock that NVML reports, even within its power limit.
  if (elapsed.cycles > 0 && elapsed.nanoseconds > 0) {
    const double counted =
        1000 * static_cast<double>(elapsed.cycles) / static_cast<double>(elapsed.nanoseconds);
    row.details["counted_mhz"] = fmt::format("{:.0f}", counted);
    mhz = std::min(mhz.value_or(counted), counted);
  }
  row = with_flop_rate(row, tally.timing, operations(instruction, blocks, iterations), device.info(),
                       Unit::matrix, mhz);
  // The nominal clock says little about a card under this load.
  if (!mhz) row.measurement.value().peak_percent.reset();
  return row;
}

}  // namespace flopsmith::tensor
