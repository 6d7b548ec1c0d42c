#include "bench/worker/worker.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <cmath>

#include "bench/measure/stopwatch.hpp"
#include "bench/worker/stop_signals.hpp"
#include "results/text.hpp"

namespace flopsmith {
namespace {

constexpr std::size_t printed_bytes_kept = 400;

/// Appends what can be read without waiting. Returns false once the other end is closed.
bool receive(const Descriptor& source, std::string& text) {
  std::array<char, 1 << 16> block;
  const auto count = read(source.number(), block.data(), block.size());
  if (count > 0) text.append(block.data(), static_cast<std::size_t>(count));
  return count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR));
}

}  // namespace

Worker::Worker(const CommandWords& command) {
  auto [channel, their_channel] = socket_pair();
  auto [output, their_output] = socket_pair();
  child_.emplace(command, their_channel.number(), their_output.number());
  channel_ = std::move(channel);
  output_ = std::move(output);
  for (const Descriptor* end : {&channel_, &output_}) fcntl(end->number(), F_SETFL, O_NONBLOCK);
}

void Worker::ask(const protocol::Request& request) {
  unsent_ += to_line(request);
  printed_.clear();
}

protocol::Event Worker::next(double patience_seconds) {
  using protocol::Ending;
  const Stopwatch silence;
  for (bool overdue = false;;) {
    if (const auto end = received_.find('\n'); end != std::string::npos) {
      const std::string line = received_.substr(0, end);
      received_.erase(0, end + 1);
      try {
        return protocol::parse_event(line);
      } catch (const std::exception& error) {
        return ended(Ending::lost, fmt::format("the worker sent a bad event: {}", printable(error.what())));
      }
    }
    StopSignals::throw_if_stopped();
    if (closed_) return ended(Ending::lost, "the worker " + child_->end());
    if (overdue) return ended(Ending::hung, fmt::format("no progress for {:g} s", patience_seconds));
    // One look follows the deadline, in case it was this process that stood still, as after Ctrl-Z.
    const double seconds_left = patience_seconds - silence.seconds();
    overdue = seconds_left <= 0;
    exchange(seconds_left);
  }
}

void Worker::exchange(double seconds) {
  const auto wanted = static_cast<short>(unsent_.empty() ? POLLIN : POLLIN | POLLOUT);
  auto watched = std::to_array<pollfd>({{.fd = channel_.number(), .events = wanted},
                                        {.fd = output_.number(), .events = POLLIN},
                                        {.fd = StopSignals::descriptor(), .events = POLLIN}});
  poll(watched.data(), watched.size(), static_cast<int>(std::clamp(std::ceil(seconds * 1e3), 0.0, 1e9)));

  if (!unsent_.empty()) {
    const auto count = send(channel_.number(), unsent_.data(), unsent_.size(), MSG_NOSIGNAL);
    if (count > 0) unsent_.erase(0, static_cast<std::size_t>(count));
  }
  closed_ = !receive(channel_, received_);
  read_printed();
}

void Worker::read_printed() {
  if (!receive(output_, printed_)) output_ = Descriptor();
  if (printed_.size() > printed_bytes_kept) printed_.replace(0, printed_.size() - printed_bytes_kept, "...");
}

protocol::Ended Worker::ended(protocol::Ending how, const std::string& cause) {
  child_->end();
  // More than a socket holds, yet a limit: something that the driver started may still be printing.
  for (int blocks = 0; blocks < 64; ++blocks) read_printed();
  const std::string last = boost::trim_copy(printable(printed_));
  return {how, last.empty() ? cause : fmt::format("{}; its last output: {}", cause, last)};
}

}  // namespace flopsmith
