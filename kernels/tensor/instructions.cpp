#include "kernels/tensor/instructions.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <cmath>

namespace flopsmith::tensor {
namespace {

constexpr Format f64{"double", "f64", 64, 11, 15};
constexpr Format tf32{"tf32", "tf32", 32, 8, 15};
constexpr Format f16{"half", "f16", 16, 5, 15};
constexpr Format bf16{"bfloat16", "bf16", 16, 8, 15};
// Ada and Hopper keep only 14 bits of a sum of fp8 products, though they return it as a float.
constexpr Format e4m3{"fp8", "e4m3", 8, 4, 2};
constexpr Format s8{"int8", "s8", 8, 0, 15};

struct Entry {
  int oldest;
  int newest;
  Instruction instruction;
};

// The first that fits is taken. Two more would assemble, and are left out: double on cards that have only two
// lanes for it, and fp8 `mma.sync` on 9.0 to 11.0. The assembler imitates that with half products, which it
// computes once for all repeats. So before adding an entry, count the matrix instructions in its machine
// code.
// clang-format off
constexpr std::array table{
    Entry{ 90,  90, {tf32, 64, 128,  8}},
    Entry{ 90,  90, {f16,  64, 128, 16}},
    Entry{ 90,  90, {bf16, 64, 128, 16}},
    Entry{ 90,  90, {e4m3, 64, 128, 32}},
    Entry{ 90,  90, {s8,   64, 128, 32}},

    Entry{ 80,  80, {f64,   8,   8,  4}},
    Entry{ 90, 100, {f64,  16,   8,  4}},
    Entry{ 80, 129, {tf32, 16,   8,  8}},
    Entry{ 75,  75, {f16,  16,   8,  8}},
    Entry{ 80, 129, {f16,  16,   8, 16}},
    Entry{ 80, 129, {bf16, 16,   8, 16}},
    Entry{ 89,  89, {e4m3, 16,   8, 32}},
    Entry{120, 129, {e4m3, 16,   8, 32}},
    Entry{ 75,  75, {s8,    8,   8, 16}},
    Entry{ 80, 129, {s8,   16,   8, 32}},
};
// clang-format on

}  // namespace

std::uint64_t Format::encode(int value) const {
  if (is_integer()) return static_cast<std::uint64_t>(value) & ((std::uint64_t{1} << bits) - 1);
  const int fraction_bits = bits - 1 - exponent_bits;
  const auto magnitude = static_cast<std::uint64_t>(std::abs(value));
  const int exponent = std::ilogb(value);
  const int bias = (1 << (exponent_bits - 1)) - 1;
  const std::uint64_t fraction = (magnitude - std::bit_floor(magnitude)) << (fraction_bits - exponent);
  const std::uint64_t sign = value < 0 ? 1 : 0;
  return sign << (bits - 1) | static_cast<std::uint64_t>(exponent + bias) << fraction_bits | fraction;
}

std::span<const Format> formats() {
  static constexpr std::array all{f64, tf32, f16, bf16, e4m3, s8};
  return all;
}

std::string Instruction::opcode() const {
  const char* sum = format.is_integer() ? "s32" : format.is_double() ? "f64" : "f32";
  return is_warp_group()
             ? fmt::format("wgmma.mma_async.sync.aligned.m{0}n{1}k{2}.{3}.{4}.{4}", m, n, k, sum, format.ptx)
             : fmt::format("mma.sync.aligned.m{0}n{1}k{2}.row.col.{3}.{4}.{4}.{3}", m, n, k, sum, format.ptx);
}

std::string Instruction::name() const {
  return fmt::format("{} m{}n{}k{} {}", is_warp_group() ? "wgmma" : "mma.sync", m, n, k, format.ptx);
}

std::optional<Instruction> instruction_for(std::string_view type, int capability, bool on_cuda) {
  for (const auto& [oldest, newest, instruction] : table) {
    if (instruction.format.name == type && oldest <= capability && capability <= newest &&
        (on_cuda || !instruction.is_warp_group())) {
      return instruction;
    }
  }
  return std::nullopt;
}

}  // namespace flopsmith::tensor
