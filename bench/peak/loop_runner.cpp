#include "bench/peak/loop_runner.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "bench/measure/load_watch.hpp"

namespace flopsmith::peak {
namespace {

/// Long enough to hide a launch's overhead from a comparison.
constexpr double trial_seconds = 2e-3;

std::size_t items_of(const Launch& launch) { return launch.blocks[0] * launch.block_size[0]; }

}  // namespace

std::int64_t Loop::iterations_for(double seconds, double seconds_each) const {
  return std::llround(std::clamp(seconds / seconds_each, 1.0, static_cast<double>(most_iterations)));
}

std::size_t Tally::count_wrong(std::span<const std::uint32_t> expected) const {
  std::size_t wrong = 0;
  for (std::size_t item = 0; item < outputs.size(); ++item) {
    wrong += outputs[item] != expected[item % expected.size()] * launches ? 1 : 0;
  }
  return wrong;
}

LoopRunner::LoopRunner(Device& device, const Source& source, std::span<const std::byte> inputs,
                       std::function<void()> alive, std::vector<Buffer*> further)
    : device_(device),
      alive_(std::move(alive)),
      program_(device.build(source)),
      inputs_(device.allocate(inputs.size())),
      further_(std::move(further)) {
  inputs_->write(0, inputs);
}

void LoopRunner::count_clock() {
  elapsed_ = device_.allocate(sizeof(Elapsed));
  elapsed_->write(0, std::as_bytes(std::span(&last_elapsed_, 1)));
  further_.push_back(elapsed_.get());
}

Load LoopRunner::take_counted_clock() {
  if (!elapsed_) return {};
  const Elapsed before = last_elapsed_;
  elapsed_->read(0, std::as_writable_bytes(std::span(&last_elapsed_, 1)));
  const auto cycles = static_cast<double>(last_elapsed_.cycles - before.cycles);
  const auto nanoseconds = static_cast<double>(last_elapsed_.nanoseconds - before.nanoseconds);
  // Some cards' timers tick only every microsecond.
  if (cycles <= 0 || nanoseconds < 100e3) return {};
  return {1000 * cycles / nanoseconds, ClockSource::counted};
}

Enqueue LoopRunner::bind(const Launch& launch) {
  if (items_of(launch) > checksum_capacity_) {
    checksum_capacity_ = items_of(launch);
    checksums_ = device_.allocate(checksum_capacity_ * sizeof(std::uint32_t));
  }
  std::vector buffers{inputs_.get(), checksums_.get()};
  buffers.insert(buffers.end(), further_.begin(), further_.end());
  return program_->bind(launch, buffers);
}

double LoopRunner::estimate(const Loop& loop) {
  std::int64_t iterations = 1;
  double seconds_each = std::numeric_limits<double>::infinity();
  double seconds = 0;
  const auto first_checksum = [&] {
    std::uint32_t checksum = 0;
    checksums_->read(0, std::as_writable_bytes(std::span(&checksum, 1)));
    return checksum;
  };
  const auto time_once = [&] {
    alive_();
    const Enqueue run = bind(loop.launch(iterations));
    const std::uint32_t before = first_checksum();
    seconds = rough_seconds(device_, run);
    // Taken at its word, a launch that the driver dropped would make the next one endless.
    if (first_checksum() == before) return;
    seconds_each = std::min(seconds_each, seconds / static_cast<double>(iterations));
  };

  // Some drivers finish compiling at the first launch. Launches then grow from the shortest, so that none
  // runs long on a slow device.
  time_once();
  for (std::int64_t last = 0; 2 * iterations > 3 * last;) {
    time_once();
    last = std::exchange(iterations, loop.iterations_for(trial_seconds, seconds_each));
  }
  time_once();
  return std::isinf(seconds_each) ? std::max(seconds, trial_seconds) : seconds_each;
}

Tally LoopRunner::measure(const Launch& launch, const SamplingRule& rule) {
  const Enqueue run = bind(launch);
  Tally tally{.outputs = std::vector<std::uint32_t>(items_of(launch))};
  checksums_->write(0, std::as_bytes(std::span(tally.outputs)));

  std::vector<Load> counted;
  const Subject subject{&device_,
                        [&] {
                          run();
                          ++tally.launches;
                        },
                        [&] {
                          alive_();
                          counted.push_back(take_counted_clock());
                        }};
  tally.timing = sample({&subject, 1}, rule).front();
  counted.push_back(take_counted_clock());
  tally.reported_mhz = tally.timing.load.clock_mhz;
  // The first two counts are of what ran before, and of the warm-up.
  if (const Load clock = typical_load(std::span(counted).subspan(2)); clock.clock_mhz) {
    tally.timing.load.clock_mhz = clock.clock_mhz;
    tally.timing.load.clock_source = clock.clock_source;
  }
  // An even count would shift the top bits out of the sums.
  if (tally.launches % 2 == 0) read_clocks(device_, subject.run, 1);
  checksums_->read(0, std::as_writable_bytes(std::span(tally.outputs)));
  return tally;
}

}  // namespace flopsmith::peak
