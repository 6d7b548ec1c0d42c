#pragma once

#include <boost/core/noncopyable.hpp>
#include <exception>
#include <map>

#include "bench/worker/descriptor.hpp"

namespace flopsmith {

/// The run was told to stop.
struct Stopped : std::exception {
  explicit Stopped(int signal) : signal(signal) {}
  int signal;
};

/// While it lives, Ctrl-C, SIGTERM, a lost terminal and a closed pipe do not end the process. They make the
/// wait for a worker throw Stopped.
class StopSignals : boost::noncopyable {
 public:
  StopSignals();
  ~StopSignals();

  /// Becomes readable at the first signal, and stays so. It is -1 while no StopSignals lives.
  static int descriptor();
  static void throw_if_stopped();

 private:
  std::pair<Descriptor, Descriptor> alarm_ = socket_pair();
  std::map<int, void (*)(int)> former_handlers_;
};

}  // namespace flopsmith
