#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "kernels/arithmetic.hpp"
#include "kernels/job.hpp"

namespace flopsmith::sat {

/// The kernels index vectors and partial sums with 32 bits.
inline constexpr std::int64_t max_size = 65536;

inline constexpr std::array<std::string_view, 4> stage_names{"sum tiles", "scan down", "scan across",
                                                             "scan tiles"};

/// The order of a launch's buffers. The ledger gains one for each block.
enum Slot : std::size_t {
  slot_ledger,
  slot_matrix,
  slot_table,
  slot_column_sums,
  slot_above,
  slot_row_sums,
  slot_left,
  slot_running,
  slot_count
};

/// What the source depends on.
struct Kernels {
  std::int64_t block_size = 1;
  bool tile_per_item = false;  ///< For CPUs. Otherwise a work-group shares a tile.
  int width = 4;               ///< Words in a vector: 4 in a shared tile.
  int chunk = 8;               ///< Rows of a shared tile that are in registers at once.

  [[nodiscard]] Source source() const;
  [[nodiscard]] std::int64_t local_bytes() const;
};

/// The summed-area table of a matrix of `size` squared 32-bit words.
struct Plan {
  Kernels kernels;
  std::int64_t size = 1;
  std::int64_t tile_rows = 8;     ///< A multiple of the chunk.
  std::int64_t tile_vectors = 1;  ///< In a shared tile, the block size.

  /// Words from one row to the next, in the matrix and the table. Each row starts a cache line.
  [[nodiscard]] std::int64_t pitch() const { return round_up(size, 32); }
  [[nodiscard]] std::int64_t bands() const { return ceil_div(size, tile_rows); }
  [[nodiscard]] std::int64_t strips() const { return ceil_div(pitch(), tile_vectors * kernels.width); }
  /// Of the first stage and the last.
  [[nodiscard]] std::int64_t tile_blocks() const;

  /// Of any buffer but the ledger.
  [[nodiscard]] std::int64_t bytes_of(Slot slot) const;
  /// One for each stage. None changes its inputs, so any may be repeated.
  [[nodiscard]] std::array<Launch, stage_names.size()> launches() const;
};

}  // namespace flopsmith::sat
