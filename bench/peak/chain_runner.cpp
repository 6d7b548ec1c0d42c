#include "bench/peak/chain_runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/peak/replay.hpp"

namespace flopsmith::peak {
namespace {

/// Long enough to hide a launch's overhead from a comparison.
constexpr double trial_seconds = 2e-3;

std::int64_t iterations_for(const Candidate& candidate, double seconds) {
  const double each = flops(candidate.variant, {candidate.geometry.blocks, candidate.geometry.block_size, 1});
  const std::int64_t most = max_steps / candidate.variant.unroll;
  return std::llround(
      std::clamp(seconds * candidate.flops_per_second / each, 1.0, static_cast<double>(most)));
}

std::optional<std::string> find_fault(const Candidate& candidate, std::span<const std::uint32_t> outputs,
                                      std::uint32_t launches) {
  const auto count_wrong = [&](Form form) {
    Variant variant = candidate.variant;
    variant.form = form;
    const Checksums expected = replay(variant, candidate.geometry.iterations);
    std::size_t wrong = 0;
    for (std::size_t item = 0; item < outputs.size(); ++item) {
      wrong += outputs[item] != expected[item % distinct_seeds] * launches ? 1 : 0;
    }
    return wrong;
  };
  const std::size_t wrong = count_wrong(candidate.variant.form);
  // A compiler that fuses the multiply and the add despite the pragma has still done all the work.
  if (wrong == 0 || (candidate.variant.form == Form::multiply_add && count_wrong(Form::square) == 0)) {
    return std::nullopt;
  }
  return fmt::format("{} of {} work-items differ from the host's replay of {}", wrong, outputs.size(),
                     name_of(candidate.variant.form));
}

}  // namespace

ChainRunner::ChainRunner(Device& device, std::span<const Variant> variants, const PeakSettings& forced,
                         std::function<void()> alive)
    : device_(device), forced_(forced), alive_(std::move(alive)), program_(device.build(source(variants))) {
  const auto content = seeds(*std::ranges::max_element(variants, {}, &Variant::lanes));
  seeds_ = device.allocate(content.size());
  seeds_->write(0, content);
}

Enqueue ChainRunner::bind(const Candidate& candidate) {
  if (candidate.geometry.items() > checksum_capacity_) {
    checksum_capacity_ = candidate.geometry.items();
    checksums_ = device_.allocate(static_cast<std::size_t>(checksum_capacity_) * sizeof(std::uint32_t));
  }
  return program_->bind(launch(candidate.variant, candidate.geometry),
                        std::array{seeds_.get(), checksums_.get()});
}

Candidate ChainRunner::try_out(const Variant& variant, Geometry geometry) {
  const auto limit = static_cast<std::int64_t>(program_->limits(launch(variant, geometry)).max_block_size);
  const std::int64_t block_size = forced_.block_size.value_or(std::min(geometry.block_size, limit));
  const std::int64_t blocks = forced_.blocks.value_or(geometry.blocks);
  Candidate candidate{variant, {blocks, block_size, 1}};
  const auto time_once = [&] {
    alive_();
    const double seconds = rough_seconds(device_, bind(candidate));
    candidate.flops_per_second =
        std::max(candidate.flops_per_second, flops(variant, candidate.geometry) / seconds);
  };

  // Some drivers finish compiling at the first launch. Launches then grow from the shortest, so that none
  // runs long on a slow device.
  time_once();
  for (std::int64_t last = 0; 2 * candidate.geometry.iterations > 3 * last;) {
    time_once();
    last = std::exchange(candidate.geometry.iterations, iterations_for(candidate, trial_seconds));
  }
  time_once();
  return candidate;
}

Measured ChainRunner::measure(Candidate candidate, const SamplingRule& rule) {
  candidate.geometry.iterations = forced_.iterations.value_or(iterations_for(candidate, rule.sample_seconds));
  const Enqueue run = bind(candidate);
  std::vector<std::uint32_t> outputs(static_cast<std::size_t>(candidate.geometry.items()));
  checksums_->write(0, std::as_bytes(std::span(outputs)));

  std::uint32_t launches = 0;
  const Subject subject{&device_,
                        [&] {
                          run();
                          ++launches;
                        },
                        alive_};
  Timing timing = sample({&subject, 1}, rule).front();
  // An even count would shift the top bits out of the sums.
  if (launches % 2 == 0) read_clocks(device_, subject.run, 1);
  checksums_->read(0, std::as_writable_bytes(std::span(outputs)));
  return {candidate, std::move(timing), find_fault(candidate, outputs, launches)};
}

}  // namespace flopsmith::peak
