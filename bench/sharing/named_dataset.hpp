#pragma once

#include <string>

#include "results/compare/standing.hpp"

namespace flopsmith::sharing {

/// The snapshot of a dataset's folder, of a folder of result files, or of a git repository. A repository is
/// fetched only when its head has moved, and if it cannot be reached the last snapshot serves, which `unread`
/// then says. Throws InputError if there is no dataset to be had.
compare::Snapshot named_snapshot(const std::string& folder_or_url);

}  // namespace flopsmith::sharing
