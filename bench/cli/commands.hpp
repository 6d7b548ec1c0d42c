#pragma once

#include <vector>

#include "bench/cli/command.hpp"

namespace flopsmith::cli {

/// Plain `bench`, then `bench all`, then one for each suite.
std::vector<Command> measuring_commands();

Command devices_command();
Command profile_command();
Command profile_import_command();
Command emit_command();
Command show_command();
Command compare_command();
Command source_command();
Command submit_command();
Command dataset_check_command();
Command dataset_build_command();
Command suites_command();
Command translate_command();
Command manual_command();
Command completion_command();
Command worker_command();

/// In the order of the help. The first is plain `bench`.
inline std::vector<Command> known_commands() {
  std::vector<Command> commands = measuring_commands();
  commands.push_back(devices_command());
  commands.push_back(suites_command());
  commands.push_back(profile_command());
  commands.push_back(profile_import_command());
  commands.push_back(emit_command());
  commands.push_back(show_command());
  commands.push_back(compare_command());
  commands.push_back(source_command());
  commands.push_back(translate_command());
  commands.push_back(submit_command());
  commands.push_back(dataset_check_command());
  commands.push_back(dataset_build_command());
  commands.push_back(manual_command());
  commands.push_back(completion_command());
  commands.push_back(worker_command());
  return commands;
}

}  // namespace flopsmith::cli
