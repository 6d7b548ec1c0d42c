#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <exception>
#include <string>

#include "bench/cli/command_line.hpp"
#include "bench/cli/commands.hpp"
#include "bench/worker/stop_signals.hpp"
#include "results/error.hpp"

namespace {

using namespace flopsmith;
using cli::ExitCode;

int fail(const std::exception& error, ExitCode code) {
  cli::tell_user(std::string("bench: ") + error.what());
  return static_cast<int>(code);
}

/// The next file or socket opened would take a closed stream's number, and get what is printed.
void occupy_closed_streams() {
  int lowest = 0;
  do {
    lowest = open("/dev/null", O_RDONLY);
  } while (lowest >= 0 && lowest <= STDERR_FILENO);
  close(lowest);
}

}  // namespace

int main(int argc, char** argv) {
  occupy_closed_streams();
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size then fails the write, as a full disk does.
  try {
    const auto commands = cli::known_commands();
    const auto invocation = cli::parse_command_line(commands, {argv + 1, argv + argc});
    return static_cast<int>(invocation ? invocation->command->run(invocation->arguments) : ExitCode::ok);
  } catch (const Stopped& stopped) {
    // Only death by the signal makes a shell stop the loop or the script around us.
    std::signal(stopped.signal, SIG_DFL);
    return std::raise(stopped.signal);
  } catch (const InputError& error) {
    return fail(error, ExitCode::bad_input);
  } catch (const cli::NoDevice& error) {
    return fail(error, ExitCode::no_device);
  } catch (const std::exception& error) {
    return fail(error, ExitCode::case_failed);
  }
}
