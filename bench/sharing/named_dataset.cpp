#include "bench/sharing/named_dataset.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/sharing/git.hpp"
#include "bench/sharing/temporary_folder.hpp"
#include "results/files.hpp"
#include "results/sharing/layout.hpp"

namespace flopsmith::sharing {
namespace {

namespace fs = std::filesystem;

compare::Snapshot folder_snapshot(const fs::path& folder, const std::string& title) {
  DatasetFiles files = list_dataset(folder);
  if (files.runs.empty()) {
    std::ranges::copy_if(files.strays, std::back_inserter(files.runs), [](const fs::path& path) {
      return path.extension() == ".json" && is_regular_file(symlink_status(path));
    });
  }
  compare::Snapshot snapshot = compare::snapshot_of(files.runs);
  // A dataset that awaits its first run has nothing else in it.
  if (snapshot.unread.size() == files.runs.size() && !(files.runs.empty() && files.strays.empty()))
    throw InputError(fmt::format("{} is no dataset: it has no result file that can be read", title));
  return snapshot;
}

/// The cache holds the head's commit and then the snapshot, in one file, so runs at once cannot clash.
compare::Snapshot repository_snapshot(const std::string& address) {
  const fs::path cache = cache_directory() / "datasets" / fingerprint(FLOPSMITH_VERSION " " + address);
  std::error_code ignored;
  const std::string kept =
      fs::is_regular_file(cache, ignored) ? read_file(cache, std::size_t{256} << 20) : "";
  const std::string title = shown_address(address);

  const TemporaryFolder work;
  const GitOutcome head = try_git(work.path(), {"ls-remote", "--", address, "HEAD"});
  if (!head.ok && kept.empty())
    throw InputError(fmt::format("cannot fetch the dataset {}:\n{}", title, head.complaint));
  if (!head.ok) return {kept, {fmt::format("cannot reach {}, so its last copy is used", title)}};
  const std::string commit = head.output.substr(0, head.output.find('\t'));
  if (!commit.empty() && kept.starts_with(commit)) return {kept};

  git(work.path(), {"clone", "--quiet", "--depth=1", "--", address, "dataset"});
  compare::Snapshot snapshot = folder_snapshot(work.path() / "dataset", title);
  try {
    fs::create_directories(cache.parent_path(), ignored);
    replace_file(cache, commit + snapshot.text);
  } catch (const InputError&) {
    // With no cache, the next run fetches it again.
  }
  return snapshot;
}

}  // namespace

compare::Snapshot named_snapshot(const std::string& folder_or_url) {
  const fs::path folder = folder_or_url;
  std::error_code absent;
  const bool bare =
      fs::is_regular_file(folder / "HEAD", absent) && fs::is_directory(folder / "objects", absent);
  if (fs::exists(folder, absent) && !bare) return folder_snapshot(folder, folder_or_url);
  return repository_snapshot(git_address(folder_or_url));
}

}  // namespace flopsmith::sharing
