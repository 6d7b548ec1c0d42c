#include "bench/peers/peer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <limits>
#include <set>

#include "bench/peers/support.hpp"

namespace flopsmith {
namespace {

int blas_int(std::int64_t size) {
  constexpr int most = std::numeric_limits<int>::max();
  if (size > most)
    throw DeviceError(fmt::format("a side of {} is over the library's limit of {}", size, most));
  return static_cast<int>(size);
}

}  // namespace

std::span<const PeerEntry> known_peers() {
  static constexpr std::array peers{
      PeerEntry{"cublas", Runtime::cuda, open_cublas, true},
      PeerEntry{"clblast", Runtime::opencl, open_clblast},
      PeerEntry{"openblas", Runtime::host, open_openblas},
      PeerEntry{"viennacl", Runtime::opencl, open_viennacl},
  };
  return peers;
}

std::string variables_in_force(std::initializer_list<std::string_view> prefixes) {
  std::set<std::string> found;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view assignment = *entry;
    if (std::ranges::any_of(prefixes, [&](auto prefix) { return assignment.starts_with(prefix); })) {
      found.insert(fmt::format(", {}", assignment));
    }
  }
  return fmt::to_string(fmt::join(found, ""));
}

BlasSizes::BlasSizes(const gemm::Problem& problem)
    : m(blas_int(problem.m)),
      n(blas_int(problem.n)),
      k(blas_int(problem.k)),
      lda(blas_int(problem.lda())),
      ldb(blas_int(problem.ldb())),
      ldc(blas_int(problem.ldc())) {}

}  // namespace flopsmith
