#include "bench/peak/chain_runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "bench/peak/candidates.hpp"
#include "kernels/peak/replay.hpp"

namespace flopsmith::peak {
namespace {

std::optional<std::string> find_fault(const Candidate& candidate, const Tally& tally) {
  const auto count_wrong = [&](Form form) {
    Variant variant = candidate.variant;
    variant.form = form;
    return tally.count_wrong(replay(variant, candidate.geometry.iterations));
  };
  const std::size_t wrong = count_wrong(candidate.variant.form);
  // A compiler that fuses the multiply and the add despite the pragma has still done all the work.
  if (wrong == 0 || (candidate.variant.form == Form::multiply_add && count_wrong(Form::square) == 0)) {
    return std::nullopt;
  }
  return fmt::format("{} of {} work-items differ from the host's replay of {}", wrong, tally.outputs.size(),
                     name_of(candidate.variant.form));
}

}  // namespace

double Candidate::flops_per_second() const {
  return flops(variant, {geometry.blocks, geometry.block_size, 1}) / iteration_seconds;
}

ChainRunner::ChainRunner(Device& device, std::span<const Variant> variants, PeakSettings forced,
                         std::function<void()> alive)
    : forced_(std::move(forced)),
      counts_clock_(counts_clock(device.info())),
      runner_(device, source_for(device.info(), variants),
              seeds(*std::ranges::max_element(variants, {}, &Variant::lanes)), std::move(alive)) {
  if (counts_clock_) runner_.count_clock();
}

Loop ChainRunner::loop_of(const Candidate& candidate) const {
  return {[this, candidate](std::int64_t iterations) {
            return launch(candidate.variant,
                          {candidate.geometry.blocks, candidate.geometry.block_size, iterations},
                          counts_clock_);
          },
          max_steps / candidate.variant.unroll};
}

std::int64_t ChainRunner::max_block_size(const Variant& variant) {
  return static_cast<std::int64_t>(runner_.max_block_size(launch(variant, {}, counts_clock_)));
}

Candidate ChainRunner::try_out(const Variant& variant, Geometry geometry) {
  const std::int64_t block_size =
      forced_.block_size.value_or(std::min(geometry.block_size, max_block_size(variant)));
  Candidate candidate{variant, {forced_.blocks.value_or(geometry.blocks), block_size}};
  candidate.iteration_seconds = runner_.estimate(loop_of(candidate));
  return candidate;
}

Measured ChainRunner::measure(Candidate candidate, const SamplingRule& rule) {
  candidate.geometry.iterations = forced_.iterations.value_or(
      loop_of(candidate).iterations_for(rule.sample_seconds, candidate.iteration_seconds));
  const Tally tally = runner_.measure(launch(candidate.variant, candidate.geometry, counts_clock_), rule);
  return {candidate, tally.timing, find_fault(candidate, tally)};
}

}  // namespace flopsmith::peak
