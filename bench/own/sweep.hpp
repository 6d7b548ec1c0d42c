#pragma once

#include <string>
#include <vector>

namespace flopsmith::own {

/// One value for each -D macro.
struct Combination {
  std::string label;    ///< The macros that have several values, such as "TILE=16 UNROLL=4".
  std::string defines;  ///< Lines for the top of a source.
};

struct Sweep {
  std::vector<std::string> swept;         ///< The names in the labels.
  std::vector<Combination> combinations;  ///< The last macro varies fastest.
};

/// From words such as "N=1024", "TILE=8,16" and "FAST". Throws InputError.
Sweep sweep_of(const std::vector<std::string>& defines);

}  // namespace flopsmith::own
