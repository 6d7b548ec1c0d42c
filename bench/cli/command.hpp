#pragma once

#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "bench/cli/values.hpp"

namespace flopsmith::cli {

enum class ExitCode { ok, case_failed, bad_input, no_device };

/// No device is usable, or none is the one asked for.
class NoDevice : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class Takes {
  nothing,
  value,           ///< One word each time that it is given.
  list,            ///< One or more words each time.
  optional_value,  ///< `--csv`, `--csv=FILE` or `--csv FILE`. With no value it reads as "-".
  attached_value,  ///< The same without `--csv FILE`, for commands that take an input file.
};

struct Option {
  /// Such as "--width" or "-o". With no dash it is a positional argument, which must be given.
  std::string name;
  Takes takes = Takes::nothing;
  std::string value_name;
  std::string help;
};

/// The options that were given, by name.
using Arguments = std::map<std::string, Values, std::less<>>;

struct Command {
  std::string name;         ///< Empty for plain `bench`.
  std::string description;  ///< Empty hides the command from the help.
  std::vector<Option> options;
  /// Throws InputError or NoDevice.
  std::function<ExitCode(const Arguments&)> run;
};

/// Writes to stdout. Throws InputError if the text does not get there.
void print(std::string_view text);

/// Writes a line to stderr, made safe for a terminal.
void tell_user(std::string_view text);

}  // namespace flopsmith::cli
