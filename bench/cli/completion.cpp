#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>
#include <sstream>

#include "bench/cli/commands.hpp"
#include "bench/cli/setting_options.hpp"

namespace flopsmith::cli {
namespace {

constexpr const char* bash_script =
#include "bench/cli/templates/completion.bash.inc"
    ;
constexpr const char* zsh_script =
#include "bench/cli/templates/completion.zsh.inc"
    ;

/// From the words typed so far to what may follow: a line of "word:description" for each.
using Table = std::map<std::string, std::string>;

std::string choice(const std::string& word, const std::string& help) {
  return fmt::format("{}:{}\n", word, help.substr(0, help.find('\n')));
}

/// Empty where the value is a file or free text. Alternatives in lower case, as in "opencl|cuda", are words.
std::string values_of(const Option& option) {
  std::vector<std::string> words;
  if (option.name == "--type") words = type_names();
  if (option.name == "--vs") words = peer_names();
  if (option.name == "--trans") words = {all_transposes.begin(), all_transposes.end()};
  std::istringstream alternatives(option.value_name);
  for (std::string word; std::getline(alternatives, word, '|');) {
    if (word.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos) words.push_back(word);
  }
  std::string lines;
  for (const std::string& word : words) lines += word + '\n';
  return lines;
}

/// Bash and zsh read this form alike.
std::string declared(std::string_view name, const Table& table) {
  std::string text = fmt::format("  local -A {}=(\n", name);
  for (const auto& [key, lines] : table) {
    text += fmt::format("    ['{}']='{}'\n", key, boost::replace_all_copy(lines, "'", R"('\'')"));
  }
  return text + "  )\n";
}

std::string tables() {
  Table commands;
  Table options;
  Table values;
  for (const Command& command : known_commands()) {
    if (command.description.empty()) continue;
    std::string typed = "bench";
    std::istringstream words(command.name);
    for (std::string word; words >> word; typed += ' ' + word) {
      const bool known = ('\n' + commands[typed]).find('\n' + word + ':') != std::string::npos;
      if (!known) commands[typed] += choice(word, words.eof() ? command.description : "");
    }
    options[typed] = choice("--help", "Show the help of a command") + choice("--version", "Show the version");
    for (const Option& option : command.options) {
      if (!option.name.starts_with('-')) {
        commands[typed] += values_of(option);
        continue;
      }
      options[typed] += choice(option.name, option.help);
      const bool needs_value = option.takes == Takes::value || option.takes == Takes::list;
      if (needs_value) values[typed + ' ' + option.name] = values_of(option);
    }
  }
  return declared("commands", commands) + declared("options_of", options) + declared("values", values);
}

ExitCode print_completion(const Arguments& arguments) {
  const std::string script =
      arguments.at("SHELL").choice({"bash", "zsh"}) == "bash" ? bash_script : zsh_script;
  print(boost::replace_first_copy(script, "@TABLES@", tables()));
  return ExitCode::ok;
}

}  // namespace

Command completion_command() {
  return {"completion",
          "A shell's completion script, as in 'source <(bench completion bash)'",
          {{"SHELL", Takes::value, "bash|zsh", "The shell"}},
          print_completion};
}

}  // namespace flopsmith::cli
