#pragma once

#include <string>

#include "bench/sharing/submission.hpp"

namespace flopsmith::sharing {

struct Author {
  std::string name;
  std::string email;
};

/// The identity in the user's git configuration, or else an anonymous one. Left to itself, git would make one
/// up from the user's and the host's names.
Author commit_author();

struct Delivery {
  enum class Outcome { pushed, already_waiting, already_merged };
  Outcome outcome = Outcome::pushed;
  std::string branch;
  std::string base;          ///< The branch that it starts from. Empty if the repository has none yet.
  std::string server_words;  ///< Such as the address for opening a pull request.
};

/// The repository that `--to` means, as `git_address` gives it. Throws InputError.
std::string repository_at(const std::string& url_or_folder);

/// Pushes one commit to a new branch of the repository, from a temporary clone. Throws InputError.
Delivery deliver(const Submission& submission, const std::string& repository, const Author& author);

}  // namespace flopsmith::sharing
