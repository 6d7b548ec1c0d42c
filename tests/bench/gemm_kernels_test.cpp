#include <gmock/gmock.h>

#include <future>

#include "bench/gemm/generated.hpp"
#include "bench/peak/candidates.hpp"
#include "bench/profiles/profile.hpp"
#include "tests/bench/altered_device.hpp"
#include "tests/bench/devices.hpp"
#include "tests/bench/oclgrind.hpp"
#include "tests/kernels/gemm_draws.hpp"

namespace flopsmith::gemm {
namespace {

/// Compares every element with a plain triple loop. The inputs are integers, so they must be equal.
template <class Real>
std::int64_t wrong_elements(Device& device, const Multiplier& multiplier, const Problem& p) {
  Draws draws(7);
  const auto matrix = [&](std::int64_t count) {
    std::vector<Real> values(static_cast<std::size_t>(count));
    for (Real& value : values) value = static_cast<Real>(draws.between(-9, 9));
    return values;
  };
  const auto a = matrix(p.m * p.k);
  const auto b = matrix(p.k * p.n);
  auto c = matrix(p.m * p.n);
  if (p.beta == 0) std::ranges::fill(c, std::numeric_limits<Real>::quiet_NaN());
  const auto on_a = upload(device, a);
  const auto on_b = upload(device, b);
  const auto on_c = upload(device, c);
  device.time(multiplier(p, *on_a, *on_b, *on_c));
  const auto result = download<Real>(*on_c, c.size());

  const auto at = [](const auto& values, std::int64_t index) -> double {
    return values[static_cast<std::size_t>(index)];
  };
  std::int64_t wrong = 0;
  for (std::int64_t j = 0; j < p.n; ++j) {
    for (std::int64_t i = 0; i < p.m; ++i) {
      double sum = 0;
      for (std::int64_t l = 0; l < p.k; ++l) {
        sum += at(a, p.transpose_a ? i * p.k + l : l * p.m + i) *
               at(b, p.transpose_b ? l * p.n + j : j * p.k + l);
      }
      const double old = p.beta == 0 ? 0 : p.beta * at(c, j * p.m + i);
      wrong += at(result, j * p.m + i) == p.alpha * sum + old ? 0 : 1;
    }
  }
  return wrong;
}

struct Trial {
  Problem problem;
  Config config;
  std::unique_ptr<AlteredDevice> device;
  std::future<Multiplier> multiplier;
};

/// Random kernels on random problems, with the device posing as having any number of compute units.
void check_random_kernels(Device& real, const std::string& family, int count, std::int64_t largest,
                          Target limits = {}) {
  Draws draws(test_seed());
  limits.max_work_group = std::min(limits.max_work_group, target_of(real.info()).max_work_group);
  limits.local_memory_bytes = std::min(limits.local_memory_bytes, target_of(real.info()).local_memory_bytes);
  std::vector<Trial> trials(static_cast<std::size_t>(count));
  for (Trial& trial : trials) {
    trial.problem = draws.problem(largest);
    // Only a long k makes splitting pay.
    if (draws.between(0, 2) == 0) trial.problem.k *= 16;
    trial.config = draws.config(family, trial.problem.type, limits);
    trial.device = std::make_unique<AlteredDevice>(real);
    trial.device->description.compute_units = static_cast<int>(draws.between(1, 12));
    trial.multiplier =
        std::async(real.info().type == DeviceType::gpu ? std::launch::async : std::launch::deferred,
                   [&trial] { return build_generated(*trial.device, trial.config, trial.problem); });
  }
  for (Trial& trial : trials) {
    SCOPED_TRACE(text_of(trial.problem) + ", " + describe(trial.config) + ", units " +
                 std::to_string(trial.device->info().compute_units) + " on " +
                 std::string(name_of(real.info().runtime)));
    const Multiplier multiplier = trial.multiplier.get();
    EXPECT_EQ(with_host_type(trial.problem.type,
                             [&](auto zero) {
                               return wrong_elements<decltype(zero)>(*trial.device, multiplier,
                                                                     trial.problem);
                             }),
              0);
  }
}

// PoCL takes long to compile a big register tile.
constexpr Target modest{.registers_per_item = 128};

TEST(GemmKernels, RandomTiledKernelsMatchAReference) {
  check_random_kernels(opencl_cpu(), "tiled", 24, 300, modest);
}

TEST(GemmKernels, RandomPackedKernelsMatchAReference) {
  check_random_kernels(opencl_cpu(), "packed", 24, 400);
}

TEST(GemmKernels, RandomKernelsMatchAReferenceOnGpu) {
  SKIP_WITHOUT_GPU();
  for (Device* device : gpus()) {
    check_random_kernels(*device, "tiled", 40, 400);
    check_random_kernels(*device, "packed", 2, 60);
  }
}

class GemmUnderOclgrind : public UnderOclgrind {
 protected:
  static void run_spoiled(Device& real, const std::string& replace, const std::string& with) {
    AlteredDevice device(real);
    device.replace = replace;
    device.with = with;
    const Problem problem{.m = 33, .n = 20, .k = 40};
    wrong_elements<float>(device, build_generated(device, tiled_with({}), problem), problem);
  }
};

TEST_F(GemmUnderOclgrind, TiledKernelsHaveNoRaceAndStayInBounds) {
  constexpr Target small{.max_work_group = 64, .registers_per_item = 100};
  EXPECT_EXIT(simulate([&](Device& device) { check_random_kernels(device, "tiled", 30, 48, small); }),
              testing::ExitedWithCode(0), no_report);
}

TEST_F(GemmUnderOclgrind, PackedKernelsHaveNoRaceAndStayInBounds) {
  EXPECT_EXIT(simulate([](Device& device) { check_random_kernels(device, "packed", 30, 48); }),
              testing::ExitedWithCode(0), no_report);
}

TEST_F(GemmUnderOclgrind, AMissingBarrierIsSeen) {
  EXPECT_EXIT(simulate([](Device& device) { run_spoiled(device, "barrier(CLK_LOCAL_MEM_FENCE);", ""); }),
              testing::ExitedWithCode(0), "data race");
}

TEST_F(GemmUnderOclgrind, AReadPastTheEdgeIsSeen) {
  EXPECT_EXIT(simulate([](Device& device) { run_spoiled(device, "min(line, room)", "line"); }),
              testing::ExitedWithCode(0), "Invalid read");
}

void expect_cubin(const Source& source, ComputeCapability architecture) {
  EXPECT_THAT(compile_cubin(translate_to_cuda(source.text), architecture), testing::StartsWith("\177ELF"));
}

TEST(TranslatedKernels, EveryBuiltInGemmKernelCompilesToACubin) {
  SKIP_WITHOUT_NVRTC();
  Draws draws(3);
  std::set<std::string> done;
  for (const Profile& profile : built_in_profiles()) {
    for (const ProfileKernel& kernel : profile.kernels) {
      if (!done.insert(kernel.type + kernel.parameters).second) continue;
      Problem problem = draws.problem(1000);
      problem.type = *scalar_named(kernel.type);
      SCOPED_TRACE(profile.name + ", " + text_of(problem));
      const Config config = parse_config(kernel.parameters);
      const bool oldest = !find_family(config.family)->on_matrix_units && done.size() % 2 == 0;
      const Target target{.compute_units = 100, .capability = oldest ? 75 : 90, .is_cuda = true};
      expect_cubin(plan(config, problem, target).job.source,
                   {target.capability / 10, target.capability % 10});
    }
  }
}

TEST(TranslatedKernels, EveryPeakKernelCompilesToACubin) {
  SKIP_WITHOUT_NVRTC();
  for (const Scalar type : {Scalar::half, Scalar::float32, Scalar::float64}) {
    std::vector<peak::Variant> variants;
    for (const int width : {1, 2, 4, 8, 16}) {
      for (const peak::Form form : peak::forms_for(type)) {
        for (const int chains : {1, 2}) variants.push_back(peak::variant_for({}, type, width, chains, form));
      }
    }
    expect_cubin(peak::source(variants), {9, 0});
  }
}

}  // namespace
}  // namespace flopsmith::gemm
