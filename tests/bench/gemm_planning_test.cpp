#include "bench/suites/gemm_planning.hpp"

#include <gmock/gmock.h>

#include "bench/profiles/choice.hpp"
#include "bench/worker/plan.hpp"

namespace flopsmith {
namespace {

using testing::HasSubstr;

DeviceInfo gpu(const std::string& name, std::optional<ComputeCapability> capability) {
  return {.runtime = capability ? Runtime::cuda : Runtime::opencl,
          .name = name,
          .compute_capability = capability,
          .compute_units = 100,
          .clock_mhz = 2000,
          .has_double = true,
          .global_memory_bytes = 1ULL << 36,
          .max_buffer_bytes = 1ULL << 36,
          .peak_gflops = {{"double", 30000}},
          .matrix_peak_gflops = {{"double", 60000}}};
}

DeviceInfo h100() { return gpu("NVIDIA H100", {{9, 0}}); }
DeviceInfo pascal() { return gpu("GeForce GTX 1080", {{6, 1}}); }

std::vector<Row> planned(const DeviceInfo& device, const Settings& settings) {
  std::vector<Row> rows;
  for (const Case& next : suite_named(known_suites(), "gemm").plan({{device}, {}}, settings)) {
    rows.insert(rows.end(), next.rows.begin(), next.rows.end());
  }
  return rows;
}

TEST(GemmPlanning, ANarrowTypeIsSkippedWithItsReason) {
  EXPECT_EQ(planned(pascal(), {.types = {"half"}}).at(0).reason, "the device has no matrix units");
  const auto rows = planned(gpu("gfx942", {}), {.types = {"bfloat16"}, .gemm = {.peers = {"clblast"}}});
  EXPECT_THAT(rows.at(0).reason, HasSubstr("AMD's GPUs, where present, are not supported yet"));
  EXPECT_EQ(rows.at(1).reason, "clblast is compared in float and double only");
}

TEST(GemmPlanning, OnlyTheStandardRunAddsHalfAndOnlyWhereItRuns) {
  const auto halves = [](const DeviceInfo& device, const Settings& settings) {
    return std::ranges::count(planned(device, settings), "half", &Row::type);
  };
  const bool has_kernel = choose_kernel(h100(), {Scalar::half, 4096, 4096, 4096}).config.has_value();
  EXPECT_EQ(halves(h100(), {.standard = true, .gemm = {.peers = {"cublas", "clblast"}}}), has_kernel ? 2 : 0);
  EXPECT_EQ(halves(h100(), {.standard = true, .types = {"float"}}), 0);
  EXPECT_EQ(halves(h100(), {}), 0);
  EXPECT_EQ(halves(pascal(), {.standard = true}), 0);
}

TEST(GemmPlanning, TheSimulatorGetsASmallCube) {
  DeviceInfo processor = gpu("A processor", {});
  processor.type = DeviceType::cpu;
  EXPECT_EQ(planned(processor, {}).at(0).name, "float 3072x3072x3072 NN");
  processor.platform = "Oclgrind";
  EXPECT_EQ(planned(processor, {}).at(0).name, "float 64x64x64 NN");
}

TEST(GemmPlanning, ARowNamesItsUnitWhereThatIsCertain) {
  const auto rows = planned(h100(), {.gemm = {.peers = {"cublas"}}});
  EXPECT_EQ(unit_of(rows.at(0)), Unit::fma);
  EXPECT_EQ(unit_of(rows.at(1)), Unit::fma);
  EXPECT_EQ(unit_of(rows.at(3)), std::nullopt);
  EXPECT_EQ(unit_of(planned(pascal(), {.gemm = {.peers = {"cublas"}}}).at(3)), Unit::fma);
}

TEST(GemmPlanning, AShareIsOfTheRowsUnitOrElseOfTheFasterOne) {
  const auto share = [](const std::map<std::string, std::string>& details, const DeviceInfo& device) {
    const Row row = finished({.type = "double", .details = details}, {.timing = {{1.0}}},
                             {Scalar::float64, 10000, 10000, 75000}, device);
    return row.measurement.value().peak_percent;
  };
  EXPECT_EQ(share({{"unit", "fma"}}, h100()), 50);
  EXPECT_EQ(share({{"unit", "matrix"}}, h100()), 25);
  EXPECT_EQ(share({}, h100()), 25);
  DeviceInfo other = h100();
  other.matrix_peak_gflops = {{"double", 1000}};
  EXPECT_EQ(share({}, other), 50);
  other.matrix_peak_gflops = {};
  EXPECT_EQ(share({}, other), std::nullopt);
}

}  // namespace
}  // namespace flopsmith
