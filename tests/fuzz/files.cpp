#include <fmt/core.h>
#include <unistd.h>

#include <cstdint>
#include <fstream>

#include "bench/gemm/generated.hpp"
#include "bench/profiles/choice.hpp"
#include "bench/tuner/journal.hpp"
#include "results/compare/comparison.hpp"
#include "results/csv.hpp"
#include "results/error.hpp"
#include "results/findings.hpp"
#include "results/json.hpp"
#include "results/sharing/arithmetic.hpp"
#include "results/sharing/physical_limits.hpp"
#include "results/table.hpp"
#include "tests/fuzz/require.hpp"

namespace flopsmith::fuzz {
namespace {

using Path = std::filesystem::path;

template <class T>
std::optional<T> unless_refused(T (*read)(const Path&, Strictness), const Path& path) {
  try {
    return read(path, Strictness::lenient);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// What is asked of a file that someone else has shared.
void vet(const Run& run) {
  for (const DeviceInfo& device : run.inventory.devices) {
    const sharing::PhysicalLimits limits(device);
    if (limits.against_device()) continue;
    for (const Row& row : run.rows) {
      if (row.device != device.index || !row.measurement) continue;
      for (const auto& objection : {sharing::miscalculation(row, device), limits.against(row)}) {
        require(objection != "", "an objection has a reason");
      }
    }
  }
}

void use_result(const Path& path) {
  auto run = unless_refused(read_run, path);
  if (!run) return;
  write_run(path, *run);
  require(read_run(path) == *run, "a result is written as it was read");
  vet(*run);
  require(!compare::compare_runs(*run, *run).counts().contains(compare::Outcome::faster),
          "no run beats itself");
  for (Finding& finding : findings_of(*run)) run->findings.push_back(std::move(finding));
  require(to_table(*run).find('\x1B') == std::string::npos, "a table holds no terminal escape");
  require(to_csv(*run).ends_with('\n'), "a CSV file ends its last line");
}

DeviceInfo device_of(Runtime runtime) {
  DeviceInfo device;
  device.runtime = runtime;
  device.name = runtime == Runtime::cuda ? "NVIDIA H100" : "Some CPU";
  device.type = runtime == Runtime::cuda ? DeviceType::gpu : DeviceType::cpu;
  if (runtime == Runtime::cuda) device.compute_capability = {9, 0};
  device.compute_units = 132;
  device.float_vector_width = runtime == Runtime::cuda ? 1 : 16;
  device.has_double = true;
  device.max_work_group = 1024;
  device.local_memory_bytes = 227 << 10;
  return device;
}

void use_profile(const Path& path) {
  const auto profile = unless_refused(read_profile, path);
  if (!profile || profile->kernels.empty()) return;
  write_profile(path, *profile);
  require(read_profile(path) == *profile, "a profile is written as it was read");
  const Scalar type = scalar_named(profile->kernels[0].type).value_or(Scalar::float32);
  const gemm::Problem problem = gemm::problem_of(type, {1000, 520, 264}, "NT", {});
  for (const Runtime runtime : {Runtime::opencl, Runtime::cuda}) {
    const DeviceInfo device = device_of(runtime);
    if (const auto config = choose_kernel(device, problem, *profile).config) {
      require(!gemm::plan(*config, problem, gemm::target_of(device)).job.launches.empty(),
              "a chosen kernel is generated");
    }
  }
}

void use_journal(const Path& path, bool after_crash) {
  const tuner::Journal journal(path, after_crash);
  tuner::Search search({{{1, 2, 4}, {0, 1}}, [](const tuner::Point&) { return 1.0; }}, {}, 1);
  for (const tuner::Result& result : journal.earlier()) search.record(result);
  search.propose(0.5);
}

}  // namespace
}  // namespace flopsmith::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace flopsmith::fuzz;
  static const Path path =
      std::filesystem::temp_directory_path() / fmt::format("flopsmith-fuzz-{}", getpid());
  const std::string text(data, data + size);
  std::ofstream(path) << text;
  if (text.find("\"event\"") != std::string::npos) {
    use_journal(path, size % 2 == 0);
  } else if (text.find("flopsmith-profile") != std::string::npos) {
    use_profile(path);
  } else {
    use_result(path);
  }
  std::filesystem::remove(path);
  return 0;
}
