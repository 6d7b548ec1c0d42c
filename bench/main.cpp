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

}  // namespace

int main(int argc, char** argv) {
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
