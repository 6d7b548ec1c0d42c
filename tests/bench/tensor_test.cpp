#include "kernels/tensor/tensor.hpp"

#include <gmock/gmock.h>

#include "results/hardware/theoretical_peak.hpp"
#include "tests/bench/altered_device.hpp"
#include "tests/bench/devices.hpp"

namespace flopsmith {
namespace {

using testing::HasSubstr;

DeviceInfo nvidia(const std::string& name, ComputeCapability capability, Runtime runtime = Runtime::cuda) {
  return {.runtime = runtime,
          .name = name,
          .vendor = "NVIDIA Corporation",
          .platform = runtime == Runtime::cuda ? "CUDA" : "NVIDIA CUDA",
          .compute_capability = capability,
          .compute_units = 1,
          .has_double = true};
}

std::vector<Row> planned(const DeviceInfo& device, const Settings& settings) {
  std::vector<Row> rows;
  for (const Case& next :
       std::ranges::find(known_suites(), "tensor", &Suite::name)->plan({{device}, {}}, settings)) {
    rows.push_back(next.rows.at(0));
  }
  return rows;
}

std::string reason(const DeviceInfo& device, const std::string& type) {
  return planned(device, {.types = {type}}).at(0).reason;
}

TEST(TensorSuite, SkipsWithATrueReason) {
  EXPECT_EQ(reason(nvidia("NVIDIA GeForce RTX 2060", {7, 5}), "half"), "");
  EXPECT_THAT(reason(nvidia("NVIDIA GeForce GTX 1660", {7, 5}), "half"), HasSubstr("no matrix units"));
  EXPECT_THAT(reason(nvidia("Tesla V100", {7, 0}), "half"), HasSubstr("not supported"));
  EXPECT_THAT(reason({.name = "gfx942", .vendor = "Advanced Micro Devices, Inc."}, "half"),
              HasSubstr("not supported"));
  EXPECT_THAT(reason(nvidia("NVIDIA H100", {9, 0}, Runtime::opencl), "fp8"), HasSubstr("wgmma"));
  EXPECT_THAT(reason(nvidia("NVIDIA B200", {10, 0}), "fp8"), HasSubstr("tcgen05"));
  EXPECT_THAT(reason(nvidia("NVIDIA GeForce RTX 4090", {8, 9}), "double"), HasSubstr("double"));
  EXPECT_THAT(reason(nvidia("NVIDIA H100", {9, 0}), "float"), HasSubstr("float"));
}

TEST(TensorSuite, PlansEveryTypeButOnlyHalfInTheStandardRun) {
  const DeviceInfo hopper = nvidia("NVIDIA H100", {9, 0});
  const auto all = planned(hopper, {});
  EXPECT_THAT(all, testing::Each(testing::Field(&Row::reason, "")));
  ASSERT_EQ(all.size(), 6);
  EXPECT_EQ(all.back().unit, "GOP/s");
  EXPECT_THAT(planned(hopper, {.standard = true}), testing::ElementsAre(testing::Field(&Row::type, "half")));
  EXPECT_THAT(planned(opencl_cpu().info(), {.standard = true}), testing::IsEmpty());
}

class TensorKernels : public testing::TestWithParam<int> {};

TEST_P(TensorKernels, CompileToCubins) {
  SKIP_WITHOUT_NVRTC();
  const ComputeCapability capability{GetParam() / 10, GetParam() % 10};
  int compiled = 0;
  for (const tensor::Format& format : tensor::formats()) {
    for (const bool on_cuda : {false, true}) {
      const auto instruction = tensor::instruction_for(format.name, GetParam(), on_cuda);
      if (!instruction) continue;
      EXPECT_THAT(compile_cubin(translate_to_cuda(tensor::source(*instruction).text), capability),
                  testing::StartsWith("\177ELF"));
      ++compiled;
    }
  }
  EXPECT_GT(compiled, 0);
}

INSTANTIATE_TEST_SUITE_P(Capabilities, TensorKernels, testing::Values(75, 80, 86, 89, 90, 100, 120),
                         testing::PrintToStringParamName());

constexpr std::string_view statement_start = "        asm volatile(\"";

/// Makes each warp of the first block leave out one instruction, in its last iteration.
constexpr std::string_view all_but_one =
    "if (to_go > 1 || repeat != REPEATS - 2 || tile > 0 || get_group_id(0) > 0) ";

void expect_one_block_wrong(const Row& row) {
  EXPECT_EQ(row.status, Status::wrong) << row.name << ": " << row.reason;
  EXPECT_THAT(row.reason, testing::ContainsRegex("^1[0-2][0-9] of "));
  EXPECT_FALSE(row.measurement);
}

/// The rows of the types that the device takes.
std::vector<Row> measured_on(Device& device) {
  auto rows = run_suite("tensor", device, {.quick = true});
  std::erase_if(rows, [](const Row& row) { return row.status == Status::skipped; });
  return rows;
}

TEST(TensorSuite, IsRightAndHoldsTheClockOnGpu) {
  SKIP_WITHOUT_GPU();
  for (Device* real : gpus()) {
    AlteredDevice device(*real);
    device.description.matrix_peak_gflops = theoretical_peaks(real->info(), Unit::matrix);
    for (const Row& row : measured_on(device)) {
      EXPECT_EQ(row.status, Status::ok) << row.name << ": " << row.reason;
      EXPECT_THAT(row.details,
                  testing::IsSupersetOf({testing::Key("clock_mhz"), testing::Key("counted_mhz")}));
      // A clock counted too low, or work that the assembler removed, would pass the ceiling and leave no
      // share.
      EXPECT_EQ(row.measurement.value().peak_percent.has_value(),
                device.description.matrix_peak_gflops.contains(row.type))
          << row.name;
    }
  }
}

TEST(TensorSuite, NoticesOneSkippedInstructionOnGpu) {
  SKIP_WITHOUT_GPU();
  for (Device* real : gpus()) {
    AlteredDevice device(*real);
    device.replace = statement_start;
    device.with = std::string(all_but_one) + device.replace;
    for (const Row& row : measured_on(device)) expect_one_block_wrong(row);
  }
}

// What the PTX manual says that mma.m16n8k32 does with bytes. Other lanes' registers are read from the
// buffer.
constexpr std::string_view imitation = R"(
#pragma nounroll
  for (int i = 0; i < 4 * 32; ++i) {
    const int at = i / 32, k = i % 32, row = item % 32 / 4 + 8 * (at / 2), column = item % 4 * 2 + at % 2;
    const int a_register = (iterations - to_go) % 2 * 4 + row / 8 + k / 16 * 2;
    const __global char* a_bytes = (const __global char*)(operands + a_register * BLOCK + item / 32 * 32);
    const __global char* b_bytes = (const __global char*)(b_words + (2 * tile + k / 16) * 32);
    d[at] += a_bytes[row % 8 * 16 + k % 16] * b_bytes[column * 16 + k % 16];
  })";

TEST(TensorSuite, IsRightAndNoticesOneSkippedInstructionWhenImitated) {
  const std::string text = tensor::source(tensor::instruction_for("int8", 80, false).value()).text;
  const auto start = text.rfind("#pragma unroll", text.find("for (int repeat"));
  const std::string loops = text.substr(start, text.find(statement_start) - start);
  const auto row = [&](std::string_view condition) {
    AlteredDevice clockless(opencl_cpu());
    clockless.replace = "asm volatile(\"mov.u64";
    clockless.with = "//";
    AlteredDevice device(static_cast<Device&>(clockless));
    device.description = nvidia("NVIDIA A100", {8, 0}, Runtime::opencl);
    device.description.matrix_peak_gflops = {{"int8", 1000}};
    device.replace = text.substr(start, text.find("));", start) + 3 - start);
    device.with = boost::replace_all_copy(loops, "unroll", "nounroll") + std::string(condition) + "{" +
                  std::string(imitation) + "}";
    return run_suite("tensor", device, {.types = {"int8"}, .quick = true}).at(0);
  };
  const Row honest = row("");
  ASSERT_EQ(honest.status, Status::ok) << honest.reason;
  EXPECT_EQ(honest.details.at("instruction"), "mma.sync m16n8k32 s8");
  // No clock was read, so there is no ceiling to compare with.
  EXPECT_FALSE(honest.details.contains("clock_mhz"));
  EXPECT_FALSE(honest.measurement.value().peak_percent);
  expect_one_block_wrong(row(all_but_one));
}

}  // namespace
}  // namespace flopsmith
