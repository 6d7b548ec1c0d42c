#pragma once

#include <string>
#include <vector>

#include "app/model/subject.hpp"

namespace flopsmith::app {

/// The arguments that make `bench` run with these settings. Those of suites that do not run are left out.
std::vector<std::string> arguments_for(const Settings& settings);

/// The same as a line for a shell.
std::string command_for(const Settings& settings);

/// The runs' headline figures, findings and commands, as a block of Markdown for a forum post.
std::string forum_summary(const std::vector<RunPointer>& runs);

}  // namespace flopsmith::app
