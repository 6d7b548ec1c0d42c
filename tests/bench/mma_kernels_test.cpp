#include <gmock/gmock.h>

#include <future>
#include <list>

#include "bench/gemm/contest.hpp"
#include "bench/gemm/generated.hpp"
#include "tests/bench/altered_device.hpp"
#include "tests/bench/devices.hpp"
#include "tests/kernels/gemm_draws.hpp"

namespace flopsmith::gemm {
namespace {

constexpr std::array types{Scalar::float64, Scalar::tf32, Scalar::half, Scalar::bfloat16};

TEST(MmaKernels, EachTypeCompilesToACubinForEachArchitecture) {
  SKIP_WITHOUT_NVRTC();
  Draws draws(4);
  for (const int capability : {80, 86, 89, 90, 100, 120}) {
    const Target target{
        .local_memory_bytes = 101376, .registers_per_item = 128, .capability = capability, .is_cuda = true};
    for (const Scalar type : types) {
      Problem problem = draws.problem(1000);
      problem.type = type;
      const Config config = draws.config("mma", type, target);
      SCOPED_TRACE(text_of(problem) + ", " + describe(config) + " for " + std::to_string(capability));
      EXPECT_THAT(compile_cubin(translate_to_cuda(plan(config, problem, target).job.source.text),
                                {capability / 10, capability % 10}),
                  testing::StartsWith("\177ELF"));
    }
  }
}

/// A random kernel on a random problem, with the device posing as having any number of compute units.
struct Trial {
  Trial(Device& real, Scalar type, Draws& draws) : device(real), problem(draws.problem(400)) {
    problem.type = type;
    // Only a long k makes splitting pay.
    if (draws.between(0, 2) == 0) problem.k = problem.k * 16 + draws.between(0, 1);
    device.description.compute_units = static_cast<int>(draws.between(1, 12));
    // Later devices have the instructions of 8.0 too.
    if (draws.between(0, 3) == 0) device.description.compute_capability = {8, 0};
    config = draws.config("mma", type, target_of(device.info()));
    multiplier = std::async(std::launch::async, [this] { return build_generated(device, config, problem); });
  }

  AlteredDevice device;
  Problem problem;
  Config config;
  std::future<Multiplier> multiplier;
};

TEST(MmaKernels, RandomKernelsAreRightOnGpu) {
  auto devices = gpus();
  std::erase_if(devices, [](const Device* device) { return target_of(device->info()).capability < 80; });
  if (devices.empty()) GTEST_SKIP() << "no NVIDIA GPU of compute capability 8.0 or later";

  Draws draws(test_seed());
  std::list<Trial> trials;
  for (Device* device : devices) {
    for (int round = 0; round < 6; ++round) {
      for (const Scalar type : types) trials.emplace_back(*device, type, draws);
    }
  }
  for (Trial& trial : trials) {
    const DeviceInfo& info = trial.device.info();
    SCOPED_TRACE(text_of(trial.problem) + ", " + describe(trial.config) + ", units " +
                 std::to_string(info.compute_units) + " on " + std::string(name_of(info.runtime)));
    EXPECT_EQ(verify(trial.device, trial.multiplier.get(), trial.problem), std::nullopt);
  }
}

}  // namespace
}  // namespace flopsmith::gemm
