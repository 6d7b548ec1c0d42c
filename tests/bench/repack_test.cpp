#include "kernels/gemm/repack.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "kernels/translate/translate.hpp"
#include "tests/bench/devices.hpp"
#include "tests/bench/oclgrind.hpp"
#include "tests/kernels/gemm_draws.hpp"

namespace flopsmith::gemm {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// One type of each size.
constexpr std::array types{Scalar::half, Scalar::tf32, Scalar::float64};
constexpr std::array<std::pair<Repacking, Repacking>, 4> pairs{
    {{Repacking::padded, Repacking::transposed},
     {Repacking::transposed, Repacking::transposed},
     {Repacking::padded, Repacking::padded},
     {Repacking::none, Repacking::padded}}};

/// Writes what the copy of `matrix` must be into `scratch`.
void copy_by_hand(const Bytes& matrix, Repacking how, const Placement& copy, std::int64_t size,
                  Bytes& scratch) {
  if (how == Repacking::none) return;
  std::fill_n(scratch.begin() + copy.offset, copy.lines * copy.leading_dimension * size, 0);
  for (std::int64_t line = 0; line < copy.lines; ++line) {
    for (std::int64_t i = 0; i < copy.length; ++i) {
      const std::int64_t from = how == Repacking::padded ? line * copy.length + i : i * copy.lines + line;
      std::copy_n(matrix.begin() + from * size, size,
                  scratch.begin() + copy.offset + (line * copy.leading_dimension + i) * size);
    }
  }
}

void check_copies(Device& device, int problems, std::int64_t largest) {
  Draws draws(11);
  for (const Scalar type : types) {
    const auto size = static_cast<std::int64_t>(size_of(type));
    const auto matrix = [&](std::int64_t elements) {
      Bytes bytes(static_cast<std::size_t>(elements * size));
      std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(draws.between(1, 255)); });
      return bytes;
    };
    for (const auto& [how_a, how_b] : pairs) {
      const auto program = device.build(plan_repack({type}, how_a, how_b, "x").plan.job.source);
      for (int i = 0; i < problems; ++i) {
        // The first one's matrices end in the middle of a word, one element past a vector.
        Problem problem = i == 0 ? Problem{type, 9, 9, 9} : draws.problem(largest);
        problem.type = type;
        const Repack repack = plan_repack(problem, how_a, how_b, "x");
        const Bytes a = matrix(problem.m * problem.k);
        const Bytes b = matrix(problem.k * problem.n);
        Bytes expected(repack.plan.scratch_bytes + 256, 0xAB);  // The end must stay as it is.
        const std::array buffers{upload(device, a), upload(device, b), upload(device, expected)};
        device.time(program->bind(
            repack.plan.job.launches.at(0),
            std::array<Buffer*, 4>{buffers[0].get(), buffers[1].get(), nullptr, buffers[2].get()}));
        copy_by_hand(a, how_a, repack.a, size, expected);
        copy_by_hand(b, how_b, repack.b, size, expected);
        ASSERT_TRUE(download<std::uint8_t>(*buffers[2], expected.size()) == expected)
            << text_of(problem) << ", repacking " << static_cast<int>(how_a) << static_cast<int>(how_b);
      }
    }
  }
}

TEST(Repack, CopiesMatchAReference) { check_copies(opencl_cpu(), 30, 400); }

TEST(Repack, CopiesMatchAReferenceOnGpu) {
  SKIP_WITHOUT_GPU();
  for (Device* device : gpus()) check_copies(*device, 10, 700);
}

using RepackUnderOclgrind = UnderOclgrind;

TEST_F(RepackUnderOclgrind, HasNoRaceAndStaysInBounds) {
  EXPECT_EXIT(simulate([](Device& device) { check_copies(device, 3, 80); }), testing::ExitedWithCode(0),
              no_report);
}

TEST(Repack, SaysWhereEachOperandIs) {
  const Problem problem{Scalar::half, 100, 30, 65};
  const auto facts = [](const Placement& p) {
    return std::tuple(p.slot, p.offset, p.length, p.lines, p.leading_dimension, p.along_k);
  };
  const Repack both = plan_repack(problem, Repacking::transposed, Repacking::padded, "x");
  EXPECT_EQ(facts(both.a), std::tuple(slot_scratch, 0, 65, 100, 128, true));
  EXPECT_EQ(facts(both.b), std::tuple(slot_scratch, 25600, 65, 30, 128, true));
  EXPECT_EQ(both.plan.scratch_bytes, 25600 + 7680);

  const Repack neither = plan_repack(problem, Repacking::none, Repacking::none, "x");
  EXPECT_EQ(facts(neither.a), std::tuple(slot_a, 0, 100, 65, 100, false));
  EXPECT_THAT(neither.plan.job.launches, testing::IsEmpty());
}

TEST(Repack, ManyFitInOneSourceThatCompilesToACubin) {
  SKIP_WITHOUT_NVRTC();
  std::string text;
  for (const Scalar type : types) {
    for (const auto& [a, b] : pairs) {
      text += plan_repack({type}, a, b, "x" + std::to_string(text.size())).plan.job.source.text;
    }
  }
  EXPECT_THAT(compile_cubin(translate_to_cuda(text), {9, 0}), testing::StartsWith("\177ELF"));
}

}  // namespace
}  // namespace flopsmith::gemm
