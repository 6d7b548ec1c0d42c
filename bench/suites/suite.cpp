#include "bench/suites/suite.hpp"

#include <array>

#include "bench/peak/chain_rows.hpp"
#include "bench/suites/kernel_suite.hpp"

namespace flopsmith {

std::vector<Case> plan_peak(const Card& card, const Settings& settings);
std::vector<Case> plan_tensor(const Card& card, const Settings& settings);
std::optional<Source> tensor_source(const Row& row, const DeviceInfo& device, const Settings& settings);
std::vector<Case> plan_ilp(const Card& card, const Settings& settings);
std::vector<Case> plan_gemm(const Card& card, const Settings& settings);
std::vector<Case> plan_memory(const Card& card, const Settings& settings);
std::vector<Case> plan_sat(const Card& card, const Settings& settings);
std::vector<Case> plan_transfer(const Card& card, const Settings& settings);
std::vector<Case> plan_latency(const Card& card, const Settings& settings);
std::vector<Case> plan_overlap(const Card& card, const Settings& settings);
std::vector<Case> plan_compile(const Card& card, const Settings& settings);
std::vector<Case> plan_tune(const Card& card, const Settings& settings);

std::optional<Source> gemm_source(const Row& row, const DeviceInfo& device, const Settings& settings);
std::optional<Source> memory_source(const Row& row, const DeviceInfo& device, const Settings& settings);
std::optional<Source> sat_source(const Row& row, const DeviceInfo& device, const Settings& settings);
std::optional<Source> latency_source(const Row& row, const DeviceInfo& device, const Settings& settings);
std::optional<Source> overlap_source(const Row& row, const DeviceInfo& device, const Settings& settings);
std::optional<Source> compile_source(const Row& row, const DeviceInfo& device, const Settings& settings);

std::span<const Suite> known_suites() {
  static constexpr std::array suites{
      Suite{"peak", "Peak FLOPS, from dependent and independent FMA chains", true, true, plan_peak,
            peak::source_of},
      Suite{"tensor", "Peak of the matrix units, in each type that they take", true, true, plan_tensor,
            tensor_source},
      Suite{"gemm", "Generated matrix multiplication, beside other libraries", true, true, plan_gemm,
            gemm_source},
      Suite{"ilp", "FMA rate over chains and threads, and FMA latency", false, true, plan_ilp,
            peak::source_of},
      Suite{"memory", "Bandwidth by working set and of local memory, and the roofline", false, true,
            plan_memory, memory_source},
      Suite{"sat", "A summed-area table, stage by stage, beside a plain copy", false, true, plan_sat,
            sat_source},
      Suite{"transfer", "Copies to and from the device, from pageable and pinned memory", false, true,
            plan_transfer},
      Suite{"latency", "The cost of a launch, and of waiting for one", false, true, plan_latency,
            latency_source},
      Suite{"overlap", "Copies and kernels at the same time, on several queues", false, true, plan_overlap,
            overlap_source},
      Suite{"compile", "Run-time compilation, cold and cached", false, true, plan_compile, compile_source},
      Suite{"tune", "Search for the fastest GEMM, and store the device's profile", false, false, plan_tune,
            gemm_source},
      Suite{"kernel", "Your own OpenCL C kernel, checked and timed on each runtime", false, false,
            plan_kernel, kernel_source},
  };
  return suites;
}

}  // namespace flopsmith
