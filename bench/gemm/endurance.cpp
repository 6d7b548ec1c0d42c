#include "bench/gemm/endurance.hpp"

#include "bench/gemm/audit.hpp"

namespace flopsmith::gemm {

Endurance::Endurance(const Problem& problem, Contestant contestant)
    : contestant_(std::move(contestant)), precision_(problem), matrices_(*contestant_.device, problem) {
  matrices_.load(precision_.data());
}

Outcome Endurance::stretch(const SamplingRule& rule) {
  // A stretch has many batches, so each needs few witnesses.
  Audit audit(matrices_, contestant_.multiplier, precision_.data(), {.witnesses = 3});
  const Subject subject{contestant_.device, audit.run(), contestant_.on_turn,
                        std::bind_front(&Audit::take_batch, &audit)};
  const Timing timing = sample({&subject, 1}, rule).front();
  const Fault in_product = matrices_.verify(subject.run, precision_);
  return {timing, in_product ? in_product : audit.fault()};
}

Fault Endurance::check_exactly() {
  contestant_.on_turn();
  const ExactCheck exact(precision_.data().problem());
  matrices_.load(exact.data());
  return matrices_.verify(matrices_.bind(contestant_.multiplier, exact.data()), exact);
}

}  // namespace flopsmith::gemm
