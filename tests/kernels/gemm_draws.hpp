#pragma once

#include <cstdlib>
#include <random>
#include <string>

#include "kernels/gemm/generator.hpp"

namespace flopsmith::gemm {

inline std::uint64_t test_seed() {
  const char* seed = std::getenv("FLOPSMITH_TEST_SEED");
  return seed != nullptr ? std::stoull(seed) : 1;
}

/// Seeded draws of kernels and problems, for property tests.
class Draws {
 public:
  explicit Draws(std::uint64_t seed) : random_(seed) {}

  std::int64_t between(std::int64_t least, std::int64_t most) {
    return least + static_cast<std::int64_t>(random_() % static_cast<std::uint64_t>(most - least + 1));
  }

  /// Any kernel of the family that is not rejected.
  Config config(const std::string& family, Scalar type, const Target& target) {
    for (;;) {
      Config config{family, {}};
      for (const Parameter& parameter : find_family(family)->parameters) {
        config.values.emplace(
            parameter.name,
            parameter.values[static_cast<std::size_t>(between(0, std::ssize(parameter.values) - 1))]);
      }
      if (!reject(config, type, target)) return config;
    }
  }

  /// Sizes are tiny, aligned or ragged about equally often.
  Problem problem(std::int64_t largest) {
    const auto size = [&] {
      const std::int64_t kind = between(0, 4);
      return kind == 0 ? between(1, 9) : kind <= 2 ? 4 * between(1, largest / 4) : between(1, largest);
    };
    const auto coin = [&] { return between(0, 1) == 1; };
    return {coin() ? Scalar::float32 : Scalar::float64,
            size(),
            size(),
            size(),
            coin(),
            coin(),
            coin() ? 1.0 : 0.5,
            coin() ? 0.0 : -2.0};
  }

 private:
  std::mt19937_64 random_;
};

inline std::string text_of(const Problem& p) {
  return std::string(name_of(p.type)) + ' ' + std::to_string(p.m) + 'x' + std::to_string(p.n) + 'x' +
         std::to_string(p.k) + ' ' + "NT"[p.transpose_a] + "NT"[p.transpose_b] + " alpha " +
         std::to_string(p.alpha) + " beta " + std::to_string(p.beta);
}

inline const std::string small_tiled =
    "tiled tile_m=32 tile_n=32 tile_k=8 item_m=4 item_n=4 lanes_m=8 lane_pairs=1 stages=2 async=0 spread=0 "
    "k_major=0 "
    "fma_along_n=0 fma_strip=1 serpentine=1 band=4 resident=2 store=1 stream_k=1";

/// `small_tiled` with some values changed.
inline Config tiled_with(const Values& changes) {
  Config config = parse_config(small_tiled);
  for (const auto& [name, value] : changes) config.values[name] = value;
  return config;
}

}  // namespace flopsmith::gemm
