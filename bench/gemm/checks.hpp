#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/gemm/test_data.hpp"
#include "bench/runtime/device.hpp"

// Two checks of a product, neither of which multiplies matrices on the host.
namespace flopsmith::gemm {

/// Copies to and from a device go in pieces of this size, so the host needs little memory.
inline constexpr std::size_t transfer_bytes = std::size_t{4} << 20;

/// What is wrong with a product, or nothing.
using Fault = std::optional<std::string>;

/// Freivalds' test: C x must equal alpha A (B x) + beta C0 x. On integers it is exact, and the weights in x
/// are odd, so a single wrong element always shows.
class ExactCheck {
 public:
  explicit ExactCheck(const Problem& problem);
  [[nodiscard]] const TestData& data() const { return data_; }
  [[nodiscard]] Fault inspect(Buffer& c) const;

 private:
  TestData data_;
  std::vector<std::uint32_t> weights_;
  std::vector<std::uint32_t> expected_;
};

/// On random data, every element must be written and in range, and sampled ones must be as near to a sum in
/// higher precision as the type's rounding allows. That shows reduced precision.
class PrecisionCheck {
 public:
  explicit PrecisionCheck(const Problem& problem);
  [[nodiscard]] const TestData& data() const { return data_; }
  [[nodiscard]] Fault inspect(Buffer& c) const;

 private:
  struct Sample {
    std::int64_t index;
    double expected;
    double allowance;
  };
  [[nodiscard]] Sample sample_at(std::int64_t row, std::int64_t column) const;

  TestData data_;
  std::vector<Sample> samples_;  ///< By index.
};

/// Calls `visit(first, elements)` for each piece of C, in order.
template <class Real, class Visit>
void read_in_pieces(Buffer& c, std::int64_t count, Visit visit) {
  std::vector<Real> piece(std::min(static_cast<std::size_t>(count), transfer_bytes / sizeof(Real)));
  for (std::int64_t first = 0; first < count; first += std::ssize(piece)) {
    piece.resize(std::min(piece.size(), static_cast<std::size_t>(count - first)));
    c.read(static_cast<std::size_t>(first) * sizeof(Real), std::as_writable_bytes(std::span(piece)));
    visit(first, std::span<const Real>(piece));
  }
}

}  // namespace flopsmith::gemm
