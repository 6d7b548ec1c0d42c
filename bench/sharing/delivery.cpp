#include "bench/sharing/delivery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "bench/sharing/git.hpp"
#include "bench/sharing/temporary_folder.hpp"
#include "results/files.hpp"
#include "results/sharing/layout.hpp"

namespace flopsmith::sharing {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr std::string_view branch_prefix = "submission-";

struct Branches {
  Words all;
  std::string base;
};

Branches branches_of(const fs::path& folder, const std::string& repository) {
  constexpr std::string_view heads = "refs/heads/";
  Branches branches;
  Words preferred{"main", "master"};
  std::istringstream lines(git(folder, {"ls-remote", "--symref", "--", repository, "HEAD", "refs/heads/*"}));
  for (std::string line; std::getline(lines, line);) {
    const std::size_t start = line.find(heads);
    if (start == std::string::npos) continue;
    const std::string name = line.substr(start + heads.size(), line.find('\t', start) - start - heads.size());
    if (!line.starts_with("ref: ")) branches.all.push_back(name);
    if (line.starts_with("ref: ") && line.ends_with("\tHEAD")) preferred.insert(preferred.begin(), name);
  }
  // A bare repository's HEAD may name a branch that was never made.
  std::ranges::copy_if(branches.all, std::back_inserter(preferred),
                       [](const std::string& name) { return !name.starts_with(branch_prefix); });
  const auto base = std::ranges::find_first_of(preferred, branches.all);
  if (base != preferred.end()) branches.base = *base;
  return branches;
}

/// No file is ever checked out, so nothing that the repository holds is followed or run.
class Clone {
 public:
  Clone(const fs::path& scratch, const std::string& repository, const std::string& base)
      : folder_(scratch / "clone"), draft_(scratch / "draft") {
    Words clone{"clone",     "--quiet",   "--no-checkout",  "--no-local",
                "--no-tags", "--depth=1", "--origin=origin"};
    if (!base.empty()) clone.push_back("--branch=" + base);
    clone.insert(clone.end(), {"--", repository, folder_.string()});
    git(scratch, clone);
    parent_ = base.empty() ? common_root() : git(folder_, {"rev-parse", "HEAD"});
    git(folder_, {"read-tree", parent_});
    files_ = '\n' + git(folder_, {"ls-files"});
  }

  /// As `dataset_root` finds it in a folder.
  [[nodiscard]] std::string root() const { return has("\nresults/dataset/") ? "results/dataset/" : ""; }
  [[nodiscard]] bool has(const std::string& part_of_path) const {
    return files_.find(part_of_path) != std::string::npos;
  }

  void add(const SharedFile& file) {
    git(folder_, {"update-index", "--add", "--cacheinfo", "100644", stored("blob", file.text),
                  root() + file.place.generic_string()});
  }

  /// Returns what the server said.
  std::string commit_and_push(const std::string& message, const Author& author, const std::string& branch) {
    Words commit{"-c",          "user.name=" + author.name,
                 "-c",          "user.email=" + author.email,
                 "commit-tree", "-p",
                 parent_,       "-m",
                 message,       git(folder_, {"write-tree"})};
    if (try_git(folder_, {"config", "--bool", "commit.gpgSign"}).output == "true") commit.emplace_back("-S");
    const GitOutcome push =
        try_git(folder_, {"push", "--quiet", "origin", git(folder_, commit) + ":refs/heads/" + branch});
    if (!push.ok) throw InputError("the push failed:\n" + push.complaint);
    return push.complaint;
  }

 private:
  std::string stored(const std::string& kind, const std::string& content) {
    replace_file(draft_, content);
    return git(folder_, {"hash-object", "-t", kind, "-w", "--no-filters", draft_.string()});
  }

  /// The same empty commit for everyone, so that the first submissions to a new repository can be merged.
  std::string common_root() {
    return stored("commit", fmt::format("tree {0}\nauthor {1}\ncommitter {1}\n\nStart the dataset\n",
                                        stored("tree", ""), "Flopsmith <flopsmith@invalid> 946684800 +0000"));
  }

  fs::path folder_;
  fs::path draft_;
  std::string parent_;
  std::string files_;  ///< One path a line.
};

}  // namespace

Author commit_author() {
  const TemporaryFolder nowhere;
  const GitOutcome known =
      try_git(nowhere.path(), {"-c", "user.useConfigOnly=true", "var", "GIT_AUTHOR_IDENT"});
  if (!known.ok) return {"Anonymous", "anonymous@invalid"};
  const std::size_t open = known.output.find(" <");
  return {known.output.substr(0, open), known.output.substr(open + 2, known.output.find('>') - open - 2)};
}

std::string repository_at(const std::string& url_or_folder) {
  std::string address = git_address(url_or_folder);
  const fs::path folder(address);
  const bool in_project =
      folder.is_absolute() && address.ends_with("/results/dataset") && !exists(folder / ".git");
  return in_project ? folder.parent_path().parent_path().string() : address;
}

Delivery deliver(const Submission& submission, const std::string& repository, const Author& author) {
  const TemporaryFolder scratch;
  const std::string model = submission.files.front().place.parent_path().filename().string();
  const std::string ending = '-' + fingerprint(submission.run);
  const Branches branches = branches_of(scratch.path(), repository);
  Delivery delivery{.branch = fmt::format("{}{}{}", branch_prefix, model, ending), .base = branches.base};

  Clone clone(scratch.path(), repository, branches.base);
  const auto waiting =
      std::ranges::find_if(branches.all, [&](const std::string& name) { return name.ends_with(ending); });
  if (clone.has(ending + ".json")) {
    delivery.outcome = Delivery::Outcome::already_merged;
  } else if (waiting != branches.all.end()) {
    delivery.outcome = Delivery::Outcome::already_waiting;
    delivery.branch = *waiting;
  } else {
    for (const SharedFile& file : submission.files) clone.add(file);
    delivery.server_words = clone.commit_and_push("Add a run of " + model, author, delivery.branch);
  }
  return delivery;
}

}  // namespace flopsmith::sharing
