#pragma once

#include <optional>
#include <string>

#include "bench/cli/command.hpp"
#include "bench/cluster/rank.hpp"
#include "results/run.hpp"

namespace flopsmith::cli {

/// What changes in a measuring command when `-o` names a folder, or when it is one rank of many.
class Launch {
 public:
  /// Creates that folder. Throws InputError if it cannot.
  explicit Launch(Arguments typed);

  /// With the names of this run's own files in `-o` and `--csv`.
  [[nodiscard]] const Arguments& arguments() const { return arguments_; }

  /// Whether other ranks write to the same terminal, so that one line must do.
  [[nodiscard]] bool is_brief() const { return brief_; }

  /// Narrows a new run's settings to this rank's devices. Throws NoDevice.
  void take_devices(Run& run) const;

  /// That line.
  [[nodiscard]] std::string summary(const Run& run, const std::string& file) const;

 private:
  [[nodiscard]] std::string title() const;

  Arguments arguments_;
  cluster::Environment environment_ = cluster::own_environment();
  std::optional<cluster::Rank> rank_ = cluster::rank_in(environment_);
  bool brief_ = false;
};

}  // namespace flopsmith::cli
