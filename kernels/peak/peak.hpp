#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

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

/// Half has no affine form: it would overflow within some thousand steps, or settle on two values.
std::vector<Form> forms_for(Scalar type);
std::string_view name_of(Form form);

/// Work-item i starts its lanes from seeds i, i + 1, ... modulo this prime.
inline constexpr int distinct_seeds = 61;

/// Far past this many steps the affine form would overflow a float.
inline constexpr std::int64_t max_steps = std::int64_t{1} << 28;

/// The constants of the forms. They are floats, so float and double hold them exactly.
inline constexpr float square_offset = -1.9F;
inline constexpr float affine_scale = -1.00000011920928955F;
inline constexpr float affine_offset = 0.375F;

/// Half has so few values that every chain soon runs in a cycle, where skipping whole turns would not show.
/// With this offset the cycles have prime lengths: 47 and 61 steps if fused, and 23, 41 and 47 if not.
inline constexpr float half_square_offset = -1951.0F / 1024;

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

/// One kernel for each variant. They have one type. Only NVIDIA's cards can count their clock.
Source source(std::span<const Variant> variants, bool counts_clock = false);

/// Its buffers are those of Slot, and then, if it counts its clock, one that holds an Elapsed.
Launch launch(const Variant& variant, const Geometry& geometry, bool counts_clock = false);

double flops(const Variant& variant, const Geometry& geometry);

}  // namespace flopsmith::peak
