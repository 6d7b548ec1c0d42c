#pragma once

#include <map>
#include <optional>
#include <string>

namespace flopsmith::cluster {

using Environment = std::map<std::string, std::string, std::less<>>;

Environment own_environment();

/// This process's place among those that a launcher started together.
struct Rank {
  int number = 0;
  int local = 0;                   ///< Among the ranks of its node.
  std::optional<int> local_count;  ///< Not every launcher tells it.
  bool alone = false;              ///< The launcher started no other.
};

/// Absent outside a launcher, as in the shell of a Slurm job.
std::optional<Rank> rank_in(const Environment& environment);

}  // namespace flopsmith::cluster
