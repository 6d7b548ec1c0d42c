#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// NVIDIA's matrix instructions, and which of them is the fastest on each compute capability.
namespace flopsmith::tensor {

/// A type that matrix units multiply.
struct Format {
  std::string_view name;  ///< In options and results.
  std::string_view ptx;
  int bits = 0;
  int exponent_bits = 0;  ///< 0 for an integer.
  int largest = 0;        ///< Operands up to this keep every sum of the kernel exact.

  [[nodiscard]] bool is_integer() const { return exponent_bits == 0; }
  [[nodiscard]] bool is_double() const { return bits == 64; }
  /// Elements in one register.
  [[nodiscard]] int packing() const { return is_double() ? 1 : 32 / bits; }
  /// The bits of a non-zero integer that the format holds exactly.
  [[nodiscard]] std::uint64_t encode(int value) const;
};

std::span<const Format> formats();

/// The work-items of a block: four warps, which is what `wgmma` takes.
inline constexpr int block_size = 128;
inline constexpr int warp_size = 32;

/// D += A B, where A is m by k and B is k by n.
struct Instruction {
  Format format;
  int m = 0;
  int n = 0;
  int k = 0;

  /// A `wgmma`, issued by the whole block, and not a warp's `mma.sync`.
  [[nodiscard]] bool is_warp_group() const { return m == 64; }
  /// The rows of A and D that one warp holds.
  [[nodiscard]] int warp_rows() const { return is_warp_group() ? 16 : m; }
  /// Registers of a work-item: for A, and for each 8 columns of B and of D.
  [[nodiscard]] int a_registers() const { return warp_rows() * k / (warp_size * format.packing()); }
  [[nodiscard]] int b_registers() const { return 8 * k / (warp_size * format.packing()); }
  [[nodiscard]] int d_registers() const { return warp_rows() * 8 / warp_size; }

  /// Such as "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32".
  [[nodiscard]] std::string opcode() const;
  /// Such as "mma.sync m16n8k16 f16".
  [[nodiscard]] std::string name() const;
};

/// `capability` is 90 for 9.0. Nothing if no instruction that the runtime can compile runs the type on the
/// matrix units at their own rate.
std::optional<Instruction> instruction_for(std::string_view type, int capability, bool on_cuda);

}  // namespace flopsmith::tensor
