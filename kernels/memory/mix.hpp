#pragma once

#include <array>

#include "kernels/memory/stream.hpp"
#include "kernels/peak/peak.hpp"

namespace flopsmith::memory {

inline constexpr std::array mix_forms{peak::Form::square, peak::Form::multiply_add};
inline constexpr std::array mix_entries{"mix_fused", "mix_unfused"};

/// A kernel that loads tiles and runs the peak's chains, one chain for each load, in any proportion.
struct Mix {
  Access access;
  Scalar type = Scalar::float32;

  /// The chains of one work-item. Its seeds and their replay are the peak's.
  [[nodiscard]] peak::Variant chains(peak::Form form) const;
  /// The steps of each chain for a tile, at so many FLOP a byte; 0 if even one step is too much.
  [[nodiscard]] std::int64_t rounds(double intensity) const;

  /// A kernel for each of `mix_forms`.
  [[nodiscard]] Source source() const;
  /// Every team takes `tiles_each` tiles.
  [[nodiscard]] Route route(const Walk& walk, std::int64_t tiles_each) const;
  /// After the ledger, its buffers are the data and the seeds. The ledger gains the words read, and the
  /// chains' checksums.
  [[nodiscard]] Launch launch(const Route& route, peak::Form form, double intensity) const;
};

}  // namespace flopsmith::memory
