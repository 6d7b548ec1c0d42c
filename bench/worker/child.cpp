#include "bench/worker/child.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <boost/dll/runtime_symbol_info.hpp>
#include <cstring>
#include <thread>

#include "bench/measure/stopwatch.hpp"

#if __has_include(<boost/process/v1.hpp>)
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/group.hpp>
#include <boost/process/v1/posix.hpp>
namespace process = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/group.hpp>
#include <boost/process/posix.hpp>
namespace process = boost::process;
#endif

namespace flopsmith {

CommandWords own_worker_command() {
  // Asked once, because the answer changes when a rebuild replaces the file.
  static const std::string program = boost::dll::program_location().string();
  return {program, worker_word};
}

struct Child::Handles {
  process::group group;
  process::child child;
};

Child::Child(const CommandWords& command, int input, int output) : handles_(std::make_unique<Handles>()) {
  const CommandWords arguments(command.begin() + 1, command.end());
  handles_->child = process::child(process::exe = command.front(), process::args = arguments, handles_->group,
                                   process::posix::fd.bind(STDIN_FILENO, input),
                                   process::posix::fd.bind(STDOUT_FILENO, output),
                                   process::posix::fd.bind(STDERR_FILENO, output));
  handles_->child.detach();  // Its destructor would wait without a limit.
}

Child::~Child() { end(); }

std::string Child::end() {
  std::error_code gone;
  if (handles_->group.valid()) {
    handles_->group.terminate(gone);
    // The next worker needs this one's device memory, but a process stuck in a driver may never go.
    constexpr double most_seconds = 5;
    for (const Stopwatch waited; handles_->child.running(gone) && waited.seconds() < most_seconds;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }
  const int status = handles_->child.native_exit_code();
  if (WIFEXITED(status)) return fmt::format("exited with status {}", WEXITSTATUS(status));
  if (!WIFSIGNALED(status)) return "stopped answering";
  return fmt::format("was killed by signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
}

}  // namespace flopsmith
