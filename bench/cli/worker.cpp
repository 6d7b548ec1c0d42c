#include "bench/cli/commands.hpp"
#include "bench/worker/child.hpp"
#include "bench/worker/serve.hpp"

namespace flopsmith::cli {

Command worker_command() {
  return {.name = worker_word, .run = [](const Arguments&) -> ExitCode { serve(known_suites()); }};
}

}  // namespace flopsmith::cli
