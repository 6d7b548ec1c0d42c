#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/cli/command.hpp"

namespace flopsmith::cli {

struct Invocation {
  const Command* command = nullptr;
  Arguments arguments;
};

/// Such as "--csv[=FILE]".
std::string as_typed(const Option& option);

/// Such as "bench show FILE [OPTIONS]".
std::string usage_of(const Command& command);

/// `words` are those after the program's name, and the first of `commands` is the one with no word. Gives
/// nothing once it has printed the help or the version. Throws InputError.
std::optional<Invocation> parse_command_line(const std::vector<Command>& commands,
                                             std::vector<std::string> words);

}  // namespace flopsmith::cli
