#pragma once

#include <array>

#include "results/device_info.hpp"
#include "results/names.hpp"

namespace flopsmith {

/// Who made the chip, which need not be who made the runtime.
enum class Vendor { unknown, nvidia, amd, intel, apple, arm, qualcomm, imagination };
constexpr auto labels_of(Vendor) {
  return std::to_array<std::string_view>(
      {"unknown", "nvidia", "amd", "intel", "apple", "arm", "qualcomm", "imagination"});
}

// clang-format off
enum class Architecture {
  unknown, cpu,
  tesla, fermi, kepler, maxwell, pascal, volta, turing, ampere, ada, hopper, blackwell,
  r700, evergreen, northern_islands, gcn, cdna, rdna1, rdna2, rdna3, rdna4,
  intel_gen7, intel_gen8, intel_gen9, intel_gen11, xe_lp, xe_hpg, xe_hpc, xe2,
  apple_m, midgard, bifrost, valhall, adreno, powervr,
};
constexpr auto labels_of(Architecture) {
  return std::to_array<std::string_view>({
      "unknown", "cpu",
      "tesla", "fermi", "kepler", "maxwell", "pascal", "volta", "turing", "ampere", "ada", "hopper", "blackwell",
      "r700", "evergreen", "northern-islands", "gcn", "cdna", "rdna1", "rdna2", "rdna3", "rdna4",
      "intel-gen7", "intel-gen8", "intel-gen9", "intel-gen11", "xe-lp", "xe-hpg", "xe-hpc", "xe2",
      "apple-m", "midgard", "bifrost", "valhall", "adreno", "powervr"});
}
// clang-format on

struct Identity {
  Vendor vendor = Vendor::unknown;
  Architecture architecture = Architecture::unknown;
  bool operator==(const Identity&) const = default;
};

/// From the compute capability or gfx id where there is one, else from the names. It never guesses: a name
/// that several families share gives `unknown`.
Identity identify(const DeviceInfo& device);

/// Oclgrind, which is thousands of times slower than the processor that it is described as.
inline bool is_simulator(const DeviceInfo& device) { return device.platform == "Oclgrind"; }

/// The same for one model under any runtime or driver version: lower-case words joined by '-', with no
/// trade marks, driver prefixes or version suffixes. Safe as a file name.
std::string normalized_name(const DeviceInfo& device);

}  // namespace flopsmith
