#include "bench/peak/chain_runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "kernels/peak/replay.hpp"

namespace flopsmith::peak {
namespace {

Loop loop_of(const Candidate& candidate) {
  return {[candidate](std::int64_t iterations) {
            return launch(candidate.variant,
                          {candidate.geometry.blocks, candidate.geometry.block_size, iterations});
          },
          max_steps / candidate.variant.unroll};
}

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

ChainRunner::ChainRunner(Device& device, std::span<const Variant> variants, const PeakSettings& forced,
                         std::function<void()> alive)
    : forced_(forced),
      runner_(device, source(variants), seeds(*std::ranges::max_element(variants, {}, &Variant::lanes)),
              std::move(alive)) {}

Candidate ChainRunner::try_out(const Variant& variant, Geometry geometry) {
  const auto limit = static_cast<std::int64_t>(runner_.max_block_size(launch(variant, geometry)));
  const std::int64_t block_size = forced_.block_size.value_or(std::min(geometry.block_size, limit));
  Candidate candidate{variant, {forced_.blocks.value_or(geometry.blocks), block_size}};
  candidate.iteration_seconds = runner_.estimate(loop_of(candidate));
  return candidate;
}

Measured ChainRunner::measure(Candidate candidate, const SamplingRule& rule) {
  candidate.geometry.iterations = forced_.iterations.value_or(
      loop_of(candidate).iterations_for(rule.sample_seconds, candidate.iteration_seconds));
  const Tally tally = runner_.measure(launch(candidate.variant, candidate.geometry), rule);
  return {candidate, tally.timing, find_fault(candidate, tally)};
}

}  // namespace flopsmith::peak
