#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <regex>

#include "bench/compile/first_run.hpp"
#include "bench/gemm/generated.hpp"
#include "bench/profiles/choice.hpp"
#include "kernels/queues/queues.hpp"
#include "tests/bench/altered_device.hpp"
#include "tests/bench/cli_fixture.hpp"
#include "tests/bench/devices.hpp"
#include "tests/faults/faults.hpp"

namespace flopsmith {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

auto all_are(Status status) { return AllOf(Not(IsEmpty()), Each(Field(&Row::status, status))); }

void expect_queue_suites_pass(Device& device) {
  for (const auto& [suite, rows] : {std::pair{"transfer", 20}, {"latency", 2}, {"overlap", 3}}) {
    EXPECT_THAT(run_suite(suite, device, {.quick = true}), AllOf(SizeIs(rows), all_are(Status::ok))) << suite;
  }
}

TEST(QueueSuites, PassOnTheCpu) { expect_queue_suites_pass(opencl_cpu()); }

TEST(QueueSuites, PassOnEachGpu) {
  SKIP_WITHOUT_GPU();
  for (Device* device : gpus()) expect_queue_suites_pass(*device);
}

TEST(QueueSuites, CopiesFitASmallDeviceAndValuesFollowFromTheSamples) {
  AlteredDevice small(opencl_cpu());
  small.description.max_buffer_bytes = 3 << 20;
  const std::vector<Row> rows = run_suite("transfer", small, {.quick = true});
  ASSERT_THAT(rows, AllOf(SizeIs(16), all_are(Status::ok)));
  EXPECT_EQ(rows.back().name, "pinned to host 2 MiB");
  for (const Row& row : rows) {
    const auto [fastest, slowest] = std::ranges::minmax(row.measurement->samples);
    const double seconds = static_cast<double>(*row.bytes) / (row.measurement->value * 1e9);
    EXPECT_THAT(seconds, AllOf(testing::Ge(fastest * 0.999), testing::Le(slowest * 1.001))) << row.name;
  }
}

TEST(QueueSuites, ALeapIsItsStepsOneByOne) {
  std::uint32_t state = 7;
  for (std::uint64_t steps = 0; steps < 1000; ++steps, state = queues::spin_leap(1).from(state)) {
    ASSERT_EQ(queues::spin_leap(steps).from(7), state);
  }
  // The period is 2^32, and so no shorter power of two.
  EXPECT_EQ(queues::spin_leap(std::uint64_t{1} << 32).from(7), 7);
  EXPECT_NE(queues::spin_leap(std::uint64_t{1} << 31).from(7), 7);
}

TEST(QueueSuites, AKernelThatSkipsAStepIsWrong) {
  AlteredDevice device(opencl_cpu());
  device.description.max_buffer_bytes = 1 << 20;
  device.replace = "to_go > 0";
  device.with = "to_go > 1";
  EXPECT_THAT(run_suite("overlap", device, {.quick = true}),
              ElementsAre(Field(&Row::status, Status::wrong), Field(&Row::status, Status::ok),
                          Field(&Row::status, Status::wrong)));
}

TEST(Compile, TimesTheStandardGemmButForItsStrides) {
  const auto without_strides = [](const Source& source) {
    return std::regex_replace(source.text, std::regex("(LD[AB]|ld[ab] must be) [0-9]+"), "");
  };
  const DeviceInfo hopper{.runtime = Runtime::cuda,
                          .name = "NVIDIA H100 80GB HBM3",
                          .vendor = "NVIDIA",
                          .compute_capability = ComputeCapability{9, 0},
                          .compute_units = 132,
                          .max_work_group = 1024,
                          .local_memory_bytes = 227 << 10,
                          .global_memory_bytes = 80ULL << 30,
                          .max_buffer_bytes = 80ULL << 30};
  for (const DeviceInfo& device : {hopper, opencl_cpu().info()}) {
    const gemm::Problem problem = compile::standard_problem(device);
    const gemm::Config config = choose_kernel(device, problem).config.value();
    EXPECT_EQ(without_strides(
                  compile::source_of({.device = device, .kernel = "gemm", .parameters = describe(config)})),
              without_strides(plan(config, problem, gemm::target_of(device)).job.source));
  }
}

class RuntimeCosts : public Bench {
 protected:
  /// The names of the rows that are not `ok` under a driver with this fault.
  std::vector<std::string> spoiled(const std::string& suite, const std::string& rule) {
    const Faults faults(folder, rule);
    EXPECT_EQ(run(suite + " -o run.json" + quick, faults.variables()).code, 1) << rule;
    std::vector<std::string> names;
    for (const Row& row : stored().rows) {
      if (row.status != Status::ok) names.push_back(row.name + ": " + std::string(name_of(row.status)));
    }
    return names;
  }
};

TEST_F(RuntimeCosts, OneLostCopyInATimedBatchShows) {
  // A batch has 128 copies, and the first is the warm-up.
  for (const std::string rule : {"drop in=write nth=300", "drop in=read nth=300", "spoil in=read nth=300"}) {
    EXPECT_THAT(spoiled("transfer", rule),
                ElementsAre("pageable to device 4 KiB: wrong", "pageable to host 4 KiB: wrong"));
  }
}

TEST_F(RuntimeCosts, OneLostLaunchShows) {
  EXPECT_THAT(spoiled("latency", "drop nth=100"), ElementsAre("launch: wrong", "round trip: wrong"));
}

TEST_F(RuntimeCosts, LostWorkNeverCountsAsOverlap) {
  EXPECT_THAT(spoiled("overlap", "drop-groups nth=9"), ElementsAre("copy and compute: wrong"));
  EXPECT_THAT(spoiled("overlap", "drop in=write nth=5"), ElementsAre("copy and compute: wrong"));
}

TEST_F(RuntimeCosts, NoOverlapIsAboveItsIdeal) {
  run("overlap -o run.json" + quick);
  const std::vector<Row> rows = stored().rows;
  ASSERT_THAT(rows, all_are(Status::ok));
  for (const Row& row : rows) EXPECT_LE(row.measurement->value, std::stod(row.details.at("ideal")) + 0.005);
}

TEST_F(RuntimeCosts, ACompiledKernelMustRun) {
  EXPECT_THAT(spoiled("compile", "drop of=gemm nth=2; drop of=peak nth=3"),
              ElementsAre("cold gemm: wrong", "cached peak: wrong"));
}

TEST_F(RuntimeCosts, ACompilerThatCrashesCostsOnlyItsRow) {
  EXPECT_THAT(spoiled("compile", "crash in=build of=gemm nth=1"), ElementsAre("cold gemm: failed"));
}

TEST_F(RuntimeCosts, AWeakDeviceRunsThemAllWithinItsLimits) {
  const Faults faults(folder, "weak");
  for (const std::string suite : {"transfer", "latency", "overlap", "compile"}) {
    run(suite + " -o run.json" + quick, faults.variables());
    EXPECT_THAT(stored().rows, AllOf(all_are(Status::ok), Each(Field(&Row::suite, suite))));
  }
  EXPECT_THAT(faults.fired("violation"), IsEmpty());
}

TEST_F(RuntimeCosts, CompilingLeavesTheCachesAsTheyWereButForAStoppedRunsFolder) {
  const fs::path scratch = folder / "cache/flopsmith/compile";
  fs::create_directories(scratch / "stopped");
  fs::last_write_time(scratch / "stopped", fs::file_time_type::clock::now() - std::chrono::hours(2));
  fs::create_directories(scratch / "running");
  run("compile -o run.json" + quick, R"(XDG_CACHE_HOME="$PWD/cache" POCL_CACHE_DIR="$PWD/cache/own")");
  EXPECT_THAT(stored().rows, AllOf(SizeIs(4), all_are(Status::ok)));
  EXPECT_THAT(std::vector<fs::path>(fs::directory_iterator(scratch), {}), ElementsAre(scratch / "running"));
  for (const auto& entry : fs::recursive_directory_iterator(folder / "cache")) {
    EXPECT_THAT(entry.path().string(), Not(testing::HasSubstr("gemm")));
  }
}

TEST_F(RuntimeCosts, CompilingIsSkippedWhereNothingCanBeCached) {
  fs::create_directories(folder / "cache");
  std::ofstream(folder / "cache/flopsmith") << "a file where the folder would be";
  EXPECT_EQ(run("compile -o run.json" + quick, R"(XDG_CACHE_HOME="$PWD/cache")").code, 0);
  EXPECT_THAT(stored().rows, all_are(Status::skipped));
}

}  // namespace
}  // namespace flopsmith
