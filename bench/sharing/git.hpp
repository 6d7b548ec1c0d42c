#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace flopsmith::sharing {

struct GitOutcome {
  bool ok = false;
  std::string output;     ///< Its standard output, less the last line end.
  std::string complaint;  ///< Its standard error.
};

/// Runs the user's own git in `folder`, with their configuration and credentials, and with no shell. It may
/// ask for a password on the terminal. Put "--" before a word that the user gave. Throws InputError if there
/// is no git.
GitOutcome try_git(const std::filesystem::path& folder, const std::vector<std::string>& arguments);

/// The output of the same. Throws InputError with git's complaint if it fails.
std::string git(const std::filesystem::path& folder, const std::vector<std::string>& arguments);

/// What the user typed as a repository, in a form that git reads the same from any folder.
std::string git_address(const std::string& url_or_folder);

/// The address without its password or token, for messages.
std::string shown_address(const std::string& address);

}  // namespace flopsmith::sharing
