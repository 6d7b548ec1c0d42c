#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>

#include "bench/cli/command_line.hpp"
#include "bench/cli/commands.hpp"

namespace flopsmith::cli {
namespace {

constexpr const char* page =
#include "bench/cli/templates/bench.1.inc"
    ;

/// Text that troff prints as it is. An indented line keeps its own line.
std::string roff(std::string text) {
  boost::replace_all(text, "\\", "\\e");
  boost::replace_all(text, "-", "\\-");
  boost::replace_all(text, "'", "\\(aq");
  boost::replace_all(text, "^", "\\(ha");
  boost::replace_all(text, "\n", "\n.br\n\\&");
  return "\\&" + text;
}

std::string entry(const Option& option) {
  return fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(as_typed(option)), roff(option.help));
}

/// The options that plain `bench` has too are only named.
std::string section(const Command& command, const Command& plain) {
  std::string own;
  std::vector<std::string> shared;
  for (const Option& option : command.options) {
    const auto same = [&](const Option& other) { return entry(other) == entry(option); };
    if (std::ranges::any_of(plain.options, same)) {
      shared.push_back(roff(option.name));
    } else {
      own += entry(option);
    }
  }
  if (!shared.empty()) own += fmt::format(".PP\nAs above: {}.\n", fmt::join(shared, ", "));
  return fmt::format(".SS {}\n{}\n{}", roff(usage_of(command)), roff(command.description), own);
}

ExitCode print_manual(const Arguments&) {
  const std::vector<Command> commands = known_commands();
  const Command& plain = commands.front();
  std::string options;
  std::string sections;
  for (const Option& option : plain.options) options += entry(option);
  for (const Command& command : commands) {
    if (&command != &plain && !command.description.empty()) sections += section(command, plain);
  }
  print(fmt::format(fmt::runtime(page), fmt::arg("version", FLOPSMITH_VERSION),
                    fmt::arg("usage", usage_of(plain)), fmt::arg("description", roff(plain.description)),
                    fmt::arg("options", options), fmt::arg("commands", sections)));
  return ExitCode::ok;
}

}  // namespace

Command manual_command() {
  return {"manual", "The man page, to be read with 'bench manual | man -l -'", {}, print_manual};
}

}  // namespace flopsmith::cli
