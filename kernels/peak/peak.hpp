#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "kernels/job.hpp"
#include "kernels/scalar.hpp"

namespace flopsmith::peak {

/// One step of a chain. Devices differ in which they run fastest. Each stays finite, and depends on every
/// step before it.
enum class Form {
  square,        ///< fma(x, x, c): chaotic, with one register operand.
  affine,        ///< fma(x, a, b), with a just below -1.
  multiply_add,  ///< x * x + c, as two operations.
};
inline constexpr std::array forms{Form::square, Form::affine, Form::multiply_add};
std::string_view name_of(Form form);

/// Work-item i starts its lanes from seeds i, i + 1, ... modulo this prime.
inline constexpr int distinct_seeds = 61;

/// Far past this many steps the affine form would overflow a float.
inline constexpr std::int64_t max_steps = std::int64_t{1} << 28;

/// The constants of the forms. They are floats, so both types hold them exactly.
inline constexpr float square_offset = -1.9F;
inline constexpr float affine_scale = -1.00000011920928955F;
inline constexpr float affine_offset = 0.375F;

struct Variant {
  Scalar type = Scalar::float32;
  int width = 1;
  int chains = 1;
  Form form = Form::square;
  int unroll = 1;  ///< Steps of each chain in one iteration.

  [[nodiscard]] int lanes() const { return width * chains; }
  bool operator==(const Variant&) const = default;
};

struct Geometry {
  std::int64_t blocks = 1;
  std::int64_t block_size = 1;
  std::int64_t iterations = 1;

  [[nodiscard]] std::int64_t items() const { return blocks * block_size; }
};

/// The order of a launch's buffers. Each work-item adds a 32-bit checksum of its lanes to its output.
enum Slot : std::size_t { slot_seeds, slot_checksums };

/// One kernel for each variant. They have one type.
Source source(std::span<const Variant> variants);

Launch launch(const Variant& variant, const Geometry& geometry);

double flops(const Variant& variant, const Geometry& geometry);

}  // namespace flopsmith::peak
