#pragma once

#include <string>
#include <vector>

#include "bench/cli/command.hpp"
#include "results/settings.hpp"

namespace flopsmith::cli {

/// The options that set what is measured: the common ones, then those of `suites`.
std::vector<Option> setting_options(const std::vector<std::string>& suites);

/// `settings`, changed by each such option among `arguments`. Throws InputError.
Settings with_options(Settings settings, const Arguments& arguments);

/// Some of them, for a command that measures nothing.
std::vector<Option> setting_options_named(const std::vector<std::string>& names);

/// Throws InputError for an option that none of these suites takes.
void check_options_apply(const std::vector<std::string>& suites, const Arguments& arguments);

Option timeout_option();

/// What `--type` and `--vs` take.
std::vector<std::string> type_names();
std::vector<std::string> peer_names();

}  // namespace flopsmith::cli
