#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "bench/peers/peer.hpp"
#include "bench/suites/gemm_fitting.hpp"

namespace flopsmith {

/// The row with the chosen kernel, or skipped if there is none.
Row generated_row(Row row, const Choice& choice);
gemm::Config config_of(const Row& generated);

/// Measures the GEMM cases of one card.
class GemmRun {
 public:
  explicit GemmRun(const Settings& settings);

  [[nodiscard]] GemmFitting& fitting() { return fitting_; }

  /// The rows have one problem.
  void run(Session& session, std::vector<Row> rows);

 private:
  /// `current` is always the row being worked on.
  void hold_contest(Session& session, std::span<Row> rows, Row*& current);
  gemm::Multiplier multiplier_for(const Row& row, Device& device);
  /// Gives the row the kernel of the next profile level. Throws DeviceError when there is none.
  void step_down(Session& session, Row& row, std::string refusal);

  Settings settings_;
  SamplingRule rule_;
  GemmFitting fitting_;
  std::map<std::pair<int, std::string>, std::unique_ptr<Peer>> peers_;
};

}  // namespace flopsmith
