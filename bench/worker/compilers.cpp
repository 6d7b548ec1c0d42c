#include "bench/worker/compilers.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>

#include "bench/runtime/other_work.hpp"

namespace flopsmith {
namespace {

std::atomic<int> compiling_ahead = 0;

}  // namespace

void Compilers::compile(const protocol::Compile& request, double patience_seconds) {
  // An OpenCL compiler needs a context, and would lock the measuring worker out.
  if (request.device.runtime == Runtime::opencl && is_exclusive(request.device)) return;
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

void compile_ahead(const std::vector<Case>& cases, const Card& card, double patience_seconds) {
  for (const DeviceInfo& device : card.selected) {
    // Each compiler may hold a context on the device. On a CPU it would take cores from the kernels being
    // timed.
    const auto compilers =
        std::min<std::uint64_t>({4, std::thread::hardware_concurrency() / 4,
                                 device.type == DeviceType::cpu ? 0 : device.global_memory_bytes >> 32});
    if (compilers == 0) continue;
    std::vector<Source> sources;
    for (const Case& next : cases) {
      if (!next.likely_sources) continue;
      for (Source& source : next.likely_sources(device)) sources.push_back(std::move(source));
    }
    const auto next = std::make_shared<std::atomic<std::size_t>>();
    for (std::uint64_t i = 0; i < compilers; ++i) {
      ++compiling_ahead;
      std::thread([=] {
        try {
          Compilers own;
          for (std::size_t at = (*next)++; at < sources.size(); at = (*next)++)
            own.compile({device, sources[at]}, patience_seconds);
        } catch (const std::exception&) {
          // The case meets the same fault, and reports it.
        }
        --compiling_ahead;
      }).detach();
    }
  }
}

void await_compile_ahead(const std::function<void()>& alive) {
  while (compiling_ahead > 0) {
    alive();
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

}  // namespace flopsmith
