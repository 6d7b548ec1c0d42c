#include "bench/memory/streamer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace flopsmith::memory {

double trial_seconds(const Subject& subject, std::int64_t runs) {
  subject.on_turn();
  const double first = rough_seconds(*subject.device, subject.run, runs);
  return std::min(first, rough_seconds(*subject.device, subject.run, runs));
}

std::int64_t repeats_for(double seconds, std::int64_t most,
                         const std::function<double(std::int64_t)>& seconds_of) {
  // A trial that was held up must not leave a launch so short that its own cost is what gets timed. So the
  // fastest trial counts, and the shortest is taken more than once.
  double seconds_each = seconds_of(1);
  for (std::int64_t repeats = 1;; repeats = std::min(most, 8 * repeats)) {
    seconds_each = std::min(seconds_each, seconds_of(repeats) / static_cast<double>(repeats));
    const auto fitting = std::llround(std::clamp(seconds / seconds_each, 1.0, static_cast<double>(most)));
    if (fitting <= 8 * repeats) return fitting;
  }
}

Fitted::Fitted(Device& device, const std::function<Source(const DeviceInfo&)>& source_for,
               std::span<const char* const> entries)
    : info(device.info()) {
  const Source first = source_for(info);
  program = device.build(first);
  for (const char* entry : entries) {
    info.max_work_group =
        std::min<std::uint64_t>(info.max_work_group, program->max_block_size({.entry = entry}));
  }
  if (const Source narrower = source_for(info); narrower.text != first.text) program = device.build(narrower);
}

Streamer::Streamer(Device& device, std::function<void()> alive, Access (*access_of)(const DeviceInfo&))
    : device_(device),
      alive_(std::move(alive)),
      fitted_(
          device, [&](const DeviceInfo& info) { return stream_source(access_of(info)); }, stream_entries),
      access_(access_of(info())) {}

Route Streamer::plain_route(std::int64_t bytes) const { return {access_, filling_walk(info()), bytes}; }

Audited Streamer::bind(const Launch& launch, std::vector<Buffer*> buffers) {
  return {device_, *fitted_.program, launch, std::move(buffers)};
}

std::unique_ptr<Buffer> Streamer::allocate(std::int64_t bytes) {
  return device_.allocate(static_cast<std::size_t>(bytes));
}

std::unique_ptr<Buffer> Streamer::filled(std::int64_t bytes, Pattern pattern) {
  auto buffer = allocate(bytes);
  fill(*buffer, bytes, pattern);
  return buffer;
}

void Streamer::fill(Buffer& buffer, std::int64_t bytes, Pattern pattern) {
  alive_();
  Audited write = bind(write_global(plain_route(bytes), pattern), {&buffer});
  device_.time(std::ref(write));
}

bool Streamer::holds_data(Buffer& buffer, std::int64_t bytes) {
  alive_();
  const Route route = plain_route(bytes);
  Audited count = bind(count_matches(route, Pattern::data), {&buffer});
  device_.time(std::ref(count));
  return count.adds_up(static_cast<std::uint32_t>(bytes / access_.tile_bytes() * access_.lanes));
}

Route Streamer::fastest(std::int64_t bytes, const std::function<Launch(const Route&)>& launch,
                        const std::vector<Buffer*>& buffers) {
  const std::vector<Walk> walks = single_pass_walks(info(), bytes);
  Route best = plain_route(bytes);
  if (walks.size() == 1) return best;
  double least = std::numeric_limits<double>::infinity();
  for (const Walk& walk : walks) {
    const Route route{access_, walk, bytes};
    Audited trial = bind(launch(route), buffers);
    const double seconds = trial_seconds(trial.subject(alive_), 4);
    if (seconds < least) best = route;
    least = std::min(least, seconds);
  }
  return best;
}

}  // namespace flopsmith::memory
