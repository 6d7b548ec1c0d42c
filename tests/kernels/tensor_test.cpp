#include <gtest/gtest.h>

#include <algorithm>
#include <bit>

#include "kernels/narrow.hpp"
#include "kernels/tensor/operands.hpp"
#include "kernels/tensor/tensor.hpp"

namespace flopsmith::tensor {
namespace {

const Format& format_named(std::string_view name) {
  return *std::ranges::find(formats(), name, &Format::name);
}

std::string chosen(std::string_view type, int capability, bool on_cuda = true) {
  const auto instruction = instruction_for(type, capability, on_cuda);
  return instruction ? instruction->name() : "none";
}

TEST(TensorFormats, EncodeSmallIntegers) {
  for (int value = -15; value <= 15; ++value) {
    if (value == 0) continue;
    const auto real = static_cast<float>(value);
    EXPECT_EQ(format_named("double").encode(value), std::bit_cast<std::uint64_t>(double{real}));
    EXPECT_EQ(format_named("tf32").encode(value), std::bit_cast<std::uint32_t>(real));
    EXPECT_EQ(format_named("half").encode(value), to_half(real));
    EXPECT_EQ(format_named("bfloat16").encode(value), to_bfloat16(real));
    EXPECT_EQ(format_named("int8").encode(value), static_cast<std::uint8_t>(value));
  }
  EXPECT_EQ(format_named("fp8").encode(1), 0x38);
  EXPECT_EQ(format_named("fp8").encode(-2), 0xC0);
}

TEST(TensorInstructions, FollowTheCapabilityAndTheRuntime) {
  EXPECT_EQ(chosen("half", 70), "none");
  EXPECT_EQ(chosen("half", 75), "mma.sync m16n8k8 f16");
  EXPECT_EQ(chosen("bfloat16", 75), "none");
  EXPECT_EQ(chosen("double", 80), "mma.sync m8n8k4 f64");
  EXPECT_EQ(chosen("double", 86), "none");
  EXPECT_EQ(chosen("fp8", 89), "mma.sync m16n8k32 e4m3");
  EXPECT_EQ(chosen("half", 90), "wgmma m64n128k16 f16");
  EXPECT_EQ(chosen("half", 90, false), "mma.sync m16n8k16 f16");
  EXPECT_EQ(chosen("fp8", 90, false), "none");
  EXPECT_EQ(chosen("int8", 120), "mma.sync m16n8k32 s8");
  EXPECT_EQ(chosen("float", 90), "none");
}

TEST(TensorOperands, KeepEverySumExactWhateverIsDrawn) {
  for (const Format& format : formats()) {
    // No instruction is longer along k than Hopper's.
    const int k = instruction_for(format.name, 90, true).value().k;
    EXPECT_LT(first_sum + repeats * k * format.largest * format.largest,
              format.name == "fp8" ? 1 << 13 : 1 << 23);
  }
}

TEST(TensorOperands, AreVariedAndNeverZero) {
  const Instruction instruction = instruction_for("int8", 80, true).value();
  const auto bytes = Operands(instruction, 1).bytes();
  EXPECT_EQ(bytes.size(), 2 * 64 * 32 + 32 * 64);
  EXPECT_EQ(std::ranges::count(bytes, std::byte{0}), 0);
  EXPECT_NE(bytes, Operands(instruction, 2).bytes());
}

TEST(TensorOperands, GiveEveryCountOfIterationsItsOwnChecksums) {
  const Operands operands(instruction_for("half", 90, true).value(), 1);
  for (const std::int64_t skipped : {1, 2, 1024, 4096}) {
    EXPECT_NE(operands.checksums(4096 - skipped), operands.checksums(4096)) << skipped;
  }
}

TEST(TensorKernel, CountsTwoOperationsForEachTermOfEachInstruction) {
  EXPECT_EQ(operations(instruction_for("half", 90, true).value(), 3, 5),
            2.0 * 64 * 128 * 16 * repeats * 3 * 5);
  // Four warps, each with four chains.
  EXPECT_EQ(operations(instruction_for("double", 80, true).value(), 3, 5),
            2.0 * 8 * 8 * 4 * 4 * 4 * repeats * 3 * 5);
}

}  // namespace
}  // namespace flopsmith::tensor
