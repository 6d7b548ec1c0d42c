#include "bench/sharing/git.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/trim.hpp>
#include <system_error>

#include "bench/sharing/temporary_folder.hpp"
#include "results/error.hpp"
#include "results/files.hpp"

namespace flopsmith::sharing {
namespace {

namespace fs = std::filesystem;

/// Inside a git hook or alias, these lead to the user's own repository from any folder.
std::vector<char*> environment() {
  constexpr auto dropped = std::to_array<std::string_view>(
      {"GIT_DIR=", "GIT_WORK_TREE=", "GIT_INDEX_FILE=", "GIT_COMMON_DIR=", "GIT_OBJECT_DIRECTORY="});
  std::vector<char*> kept;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const auto sets = [&](std::string_view name) { return std::string_view(*entry).starts_with(name); };
    if (std::ranges::none_of(dropped, sets)) kept.push_back(*entry);
  }
  kept.push_back(nullptr);
  return kept;
}

}  // namespace

GitOutcome try_git(const fs::path& folder, const std::vector<std::string>& arguments) {
  std::vector<std::string> words{"git", "-C", folder.string()};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });

  // Files, because a shared ssh connection may outlive git and hold a pipe open.
  const TemporaryFolder streams;
  const fs::path output = streams.path() / "output";
  const fs::path complaint = streams.path() / "complaint";
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, complaint.c_str(), O_WRONLY | O_CREAT, 0600);
  pid_t child = 0;
  const int error = posix_spawnp(&child, "git", &actions, nullptr, pointers.data(), environment().data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw InputError("cannot run git, which this needs: " + std::generic_category().message(error));

  int status = -1;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  const auto text_of = [](const fs::path& path) {
    return boost::trim_right_copy(read_file(path, std::size_t{256} << 20), std::locale::classic());
  };
  return {status == 0, text_of(output), text_of(complaint)};
}

std::string git(const fs::path& folder, const std::vector<std::string>& arguments) {
  const GitOutcome outcome = try_git(folder, arguments);
  if (!outcome.ok) throw InputError(fmt::format("git failed:\n{}", outcome.complaint));
  return outcome.output;
}

std::string git_address(const std::string& url_or_folder) {
  std::error_code absent;
  const fs::path folder = fs::canonical(url_or_folder, absent);
  if (!absent) return folder.string();
  // Git takes a word with a colon before its first slash for a URL.
  if (url_or_folder.find(':') < url_or_folder.find('/') && !url_or_folder.starts_with('-'))
    return url_or_folder;
  throw InputError(fmt::format("'{}' is neither a folder nor a git URL", url_or_folder));
}

std::string shown_address(const std::string& address) {
  if (!address.starts_with("http://") && !address.starts_with("https://")) return address;
  const std::size_t host = address.find("://") + 3;
  const std::size_t at = address.rfind('@', address.find('/', host));
  return at == std::string::npos ? address : address.substr(0, host) + address.substr(at + 1);
}

}  // namespace flopsmith::sharing
