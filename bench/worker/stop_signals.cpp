#include "bench/worker/stop_signals.hpp"

#include <atomic>
#include <csignal>

namespace flopsmith {
namespace {

std::atomic<int> first_signal = 0;
std::atomic<int> alarm_socket = -1;

void on_signal(int signal) {
  int none = 0;
  if (first_signal.compare_exchange_strong(none, signal)) shutdown(alarm_socket, SHUT_RD);
}

}  // namespace

StopSignals::StopSignals() {
  alarm_socket = alarm_.first.number();
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    former_handlers_[signal] = std::signal(signal, on_signal);
  }
  if (former_handlers_[SIGHUP] == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // Started by nohup.
}

StopSignals::~StopSignals() {
  for (const auto& [signal, handler] : former_handlers_) std::signal(signal, handler);
  alarm_socket = -1;
  first_signal = 0;
}

int StopSignals::descriptor() { return alarm_socket; }

void StopSignals::throw_if_stopped() {
  if (first_signal != 0) throw Stopped(first_signal);
}

}  // namespace flopsmith
