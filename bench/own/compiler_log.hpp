#pragma once

#include <string>

namespace flopsmith::own {

/// A compiler's log of `source`, naming the user's own files and lines. The lines of source that it quotes
/// are left out, since they do not belong in a result file.
std::string log_for_user(const std::string& log, const std::string& source);

}  // namespace flopsmith::own
