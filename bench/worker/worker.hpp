#pragma once

#include <optional>
#include <string>

#include "bench/worker/child.hpp"
#include "bench/worker/descriptor.hpp"
#include "bench/worker/protocol.hpp"

namespace flopsmith {

/// A worker process, as its parent sees it. It is killed when this is destroyed.
class Worker {
 public:
  explicit Worker(const CommandWords& command);

  /// Never blocks: the request is sent while `next` waits.
  void ask(const protocol::Request& request);

  /// Sleeps until the next event. A crash, or `patience_seconds` of silence, gives an Ended event with the
  /// last that the worker printed. Throws Stopped.
  protocol::Event next(double patience_seconds);

 private:
  void exchange(double seconds);
  void read_printed();
  protocol::Ended ended(protocol::Ending how, const std::string& cause);

  Descriptor channel_;
  Descriptor output_;
  std::optional<Child> child_;
  std::string unsent_;
  std::string received_;
  std::string printed_;
  bool closed_ = false;
};

}  // namespace flopsmith
