#pragma once

#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "bench/runtime/device.hpp"
#include "kernels/gemm/problem.hpp"

namespace flopsmith {

/// The library is not installed, or was left out of this build. The message says how to get it.
class PeerMissing : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Another library's GEMM on one device, with the problem's types and its stock settings.
class Peer {
 public:
  virtual ~Peer() = default;
  /// Such as "OpenBLAS 0.3.21, core Haswell, 2 threads".
  [[nodiscard]] virtual std::string version() const = 0;
  /// The result needs this peer and the buffers to stay alive.
  [[nodiscard]] virtual Enqueue bind(const gemm::Problem& problem, Buffer& a, Buffer& b, Buffer& c) = 0;
};

struct PeerEntry {
  std::string_view name;  ///< As `--vs` takes it.
  Runtime runtime;        ///< That of the device that `open` takes.
  std::unique_ptr<Peer> (*open)(Device& device);
  /// It may use them when it likes. Only such a peer is given narrow types.
  bool knows_matrix_units = false;
};

std::span<const PeerEntry> known_peers();

}  // namespace flopsmith
