#pragma once

#include <functional>
#include <vector>

#include "bench/suites/gemm_planning.hpp"

namespace flopsmith {

struct Finalist {
  gemm::Config config;
  Timing timing;
};

/// What a kernel goes through before it enters the device's profile, whether it was found or imported.
class GemmFinals {
 public:
  /// `on_turn` hears of each kernel before anything is done with it.
  GemmFinals(Session& session, const Row& row, const gemm::Problem& problem,
             std::function<void(const gemm::Config&)> on_turn = {});

  /// Those that run and pass verification, fastest first.
  std::vector<Finalist> hold(std::vector<gemm::Config> entrants, double seconds_each);

  /// A single element, ragged edges, a split along k, and aligned edges. A tuned kernel serves only its own
  /// transposition.
  bool survives_awkward_shapes(const gemm::Config& config);

  /// The finals keep the device busy for long enough to throttle it, so the figure that is stored is taken as
  /// the gemm suite will take it.
  gemm::Outcome time_alone(const gemm::Config& config);

  void store(const Finalist& finalist) const;
  [[nodiscard]] double gflops(const Finalist& finalist) const;

 private:
  void turn_to(const gemm::Config& config);
  std::vector<Finalist> ranked(const std::vector<gemm::Config>& entrants, double seconds_each);

  Session& session_;
  const Row& row_;
  Device& device_;
  gemm::Problem problem_;
  std::function<void(const gemm::Config&)> on_turn_;
  gemm::Config current_;
};

}  // namespace flopsmith
