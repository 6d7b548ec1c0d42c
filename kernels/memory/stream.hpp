#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "kernels/job.hpp"
#include "kernels/memory/pattern.hpp"
#include "kernels/template.hpp"

// Kernels that stream through memory. Each one's first buffer is a ledger of 32-bit entries that it adds to.
namespace flopsmith::memory {

inline constexpr std::size_t ledger_entries = 16384;

/// Half of the least local memory that an OpenCL 1.0 device may have.
inline constexpr std::int64_t local_set_bytes = 8192;

/// How the kernels touch memory: a team of work-items takes a tile at a time.
struct Access {
  int width = 4;                ///< 32-bit words in a vector.
  int loads = 4;                ///< Vectors of a tile for each work-item.
  int lanes = 32;               ///< Work-items in a team, which take neighbouring vectors.
  bool bypasses_cache = false;  ///< Stores do, where the compiler offers that.

  [[nodiscard]] std::int64_t vector_bytes() const { return std::int64_t{4} * width; }
  [[nodiscard]] std::int64_t tile_bytes() const { return vector_bytes() * loads * lanes; }
};

/// How the tiles are dealt out to the teams.
struct Walk {
  std::int64_t blocks = 1;
  std::int64_t block_size = 1;  ///< A multiple of the lanes.
  bool interleaved = true;      ///< In turn; or else a contiguous run to each.

  [[nodiscard]] std::int64_t teams(const Access& access) const { return blocks * block_size / access.lanes; }
};

/// A walk through `bytes`, which are whole tiles, and fewer than 2^30 of them.
struct Route {
  Access access;
  Walk walk;
  std::int64_t bytes = 0;

  /// With the route and the ledger before these arguments.
  [[nodiscard]] Launch launch(std::string entry, const std::vector<Argument>& arguments) const;
};

inline constexpr std::array stream_entries{"read_global", "read_local", "write_global", "copy_global",
                                           "count_matches"};
Source stream_source(const Access& access);

/// These wrap around a working set, whose size is a power of two. The ledger gains every word that they read.
Launch read_global(const Route& route, std::int64_t set_bytes);
Launch read_local(const Route& route);

/// The ledger gains one for each block. The copy's buffers are its source and its destination.
Launch write_global(const Route& route, Pattern pattern);
Launch copy_global(const Route& route);

/// The ledger gains the lanes for each tile that holds the pattern.
Launch count_matches(const Route& route, Pattern pattern);

/// `text` for each lane of a vector, with the lane's digit for "{}".
std::string each_lane(std::string_view text, int width, std::string_view separator);

/// OpenCL C for the vector type `words`, its sum, its store, and the ledger.
std::string common_source(const Access& access);

/// OpenCL C for the loops over a route.
std::string route_source(const Access& access);

}  // namespace flopsmith::memory
