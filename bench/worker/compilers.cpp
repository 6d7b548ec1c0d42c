#include "bench/worker/compilers.hpp"

namespace flopsmith {

void Compilers::compile(const protocol::Compile& request, double patience_seconds) {
  std::unique_ptr<Worker> worker;
  {
    const std::lock_guard held(mutex_);
    if (idle_.empty()) idle_.push_back(std::make_unique<Worker>(own_worker_command()));
    worker = std::move(idle_.back());
    idle_.pop_back();
  }
  worker->ask(request);
  const auto [how, reason] = std::get<protocol::Ended>(worker->next(patience_seconds));
  if (how == protocol::Ending::lost || how == protocol::Ending::hung) throw DeviceError(reason);
  const std::lock_guard held(mutex_);
  idle_.push_back(std::move(worker));
}

}  // namespace flopsmith
