#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bench/gemm/generated.hpp"
#include "bench/tuner/journal.hpp"

namespace flopsmith::gemm {

/// Hands one family's kernels for one problem to the tuner.
class KernelSearch {
 public:
  struct Hooks {
    /// A sign of life, with the seconds within which the next is due, where that is known.
    std::function<void(std::optional<double>)> alive;
    /// A faster kernel has been found and verified.
    std::function<void(double gflops, int tried)> improved;
    /// As Session::compile_apart.
    std::function<void(const Source&)> compile_apart;
  };

  /// The first seed decides the family. It carries on from any unfinished search with the same first seed.
  KernelSearch(Device& device, const Problem& problem, std::vector<Config> seeds, bool after_crash,
               Hooks hooks);

  /// Returns the kernels that ran, fastest first. `progress` is the share of the budget that is spent.
  std::vector<Config> run(const std::function<double()>& progress);

  [[nodiscard]] int tried() const { return tried_; }

  /// A crash or a hang from now on is held against this kernel, so that the next try leaves it out.
  void suspect(const Config& config);

  /// It crashed, hung or failed in an earlier process.
  [[nodiscard]] bool known_bad(const Config& config) const;

  /// Forgets the search, so that the next starts afresh.
  void close() { journal_.remove(); }

 private:
  [[nodiscard]] Config config_at(const tuner::Point& point) const;
  [[nodiscard]] tuner::Point point_of(const Config& config) const;
  [[nodiscard]] tuner::Space space() const;
  double try_kernel(const Multiplier& multiplier, Matrices& matrices, double best_seconds);

  Device& device_;
  Problem problem_;
  std::vector<Config> seeds_;
  Hooks hooks_;
  const Family& family_;
  PrecisionCheck check_;
  tuner::Journal journal_;
  std::vector<tuner::Result> ranking_;
  tuner::Point suspect_;
  int tried_ = 0;
};

}  // namespace flopsmith::gemm
