#include "bench/tensor/matrix_peak.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <random>

#include "kernels/tensor/tensor.hpp"
#include "results/report/phrases.hpp"

namespace flopsmith::tensor {
namespace {

/// Enough that some keep the matrix units busy while another adds up its checksum, and few enough to fit at
/// once.
constexpr std::int64_t blocks_a_unit = 4;

/// Scripts read these keys, which are older than Measurement::load.
void add_clock_details(Row& row, const peak::Tally& tally) {
  const Load& load = tally.timing.load;
  if (tally.reported_mhz) row.details["clock_mhz"] = fmt::format("{:.0f}", *tally.reported_mhz);
  if (load.clock_source == ClockSource::counted) {
    row.details["counted_mhz"] = fmt::format("{:.0f}", load.clock_mhz.value());
  }
  if (!load.throttled_by.empty()) row.details["limited_by"] = report::names_of(load.throttled_by);
}

}  // namespace

MatrixPeak::MatrixPeak(Device& device, const Instruction& instruction, std::function<void()> alive)
    : device_(device.info()),
      instruction_(instruction),
      operands_(instruction_, std::random_device()()),
      runner_(device, source(instruction), operands_.bytes(), std::move(alive)),
      blocks_(blocks_a_unit * std::max(1, device_.compute_units)) {
  runner_.count_clock();
  iteration_seconds_ = runner_.estimate(loop());
}

peak::Loop MatrixPeak::loop() const {
  return {std::bind_front(launch, blocks_), std::numeric_limits<std::int32_t>::max()};
}

Row MatrixPeak::measure(Row row, const SamplingRule& rule) {
  const std::int64_t iterations = loop().iterations_for(rule.sample_seconds, iteration_seconds_);
  const peak::Tally tally = runner_.measure(launch(blocks_, iterations), rule);
  row.details = {{"unit", std::string(name_of(Unit::matrix))},
                 {"instruction", instruction_.name()},
                 {"blocks", std::to_string(blocks_)},
                 {"iterations", std::to_string(iterations)}};
  if (const std::size_t wrong = tally.count_wrong(operands_.checksums(iterations)); wrong > 0) {
    return without_number(
        row, Status::wrong,
        fmt::format("{} of {} work-items differ from the host's exact product", wrong, tally.outputs.size()));
  }
  add_clock_details(row, tally);
  row =
      with_flop_rate(row, tally.timing, operations(instruction_, blocks_, iterations), device_, Unit::matrix);
  // The nominal clock says little about a card under this load.
  if (Measurement& measured = row.measurement.value(); !measured.load.clock_mhz)
    measured.peak_percent.reset();
  return row;
}

}  // namespace flopsmith::tensor
