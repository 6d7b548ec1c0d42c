#include "bench/gemm/generated.hpp"
#include "bench/suites/gemm_planning.hpp"

namespace flopsmith {

std::optional<Source> gemm_source(const Row& row, const DeviceInfo& device, const Settings& settings) {
  const auto parameters = row.details.find("parameters");
  if (!row.gemm || parameters == row.details.end() || !scalar_named(row.type)) return std::nullopt;
  const gemm::Config config = gemm::parse_config(parameters->second);
  return plan(config, problem_of(row, settings.gemm), gemm::target_of(device)).job.source;
}

}  // namespace flopsmith
