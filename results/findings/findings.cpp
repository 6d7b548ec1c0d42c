#include "results/findings.hpp"

#include <array>

#include "results/findings/rules.hpp"

namespace flopsmith {

std::vector<Finding> findings_of(const Run& run) {
  using namespace findings;
  // In the order of reading. A rule may stay silent when an earlier one has explained the same rows.
  constexpr std::array rules{
      share_of_ceiling,       above_data_sheet, superscalar_limit, needs_vectors,   latency_bound,
      needs_chains,           double_to_float,  throttled,         sustained_speed, runtimes_on_same_source,
      runtimes_at_their_best, fallback_profile};
  std::vector<Finding> found;
  for (const report::CardRows& card : report::cards_of(run)) {
    Evidence evidence(run, card, found);
    for (const auto rule : rules) rule(evidence);
  }
  return found;
}

}  // namespace flopsmith
