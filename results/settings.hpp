#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "results/device_info.hpp"

namespace flopsmith {

/// C is m by n, and k is the length of each sum.
struct Shape {
  std::int64_t m = 0;
  std::int64_t n = 0;
  std::int64_t k = 0;
  auto operator<=>(const Shape&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// Whether A and B are transposed.
inline constexpr std::array all_transposes{"NN", "NT", "TN", "TT"};

/// In all settings, an empty list or an absent value leaves the choice to the suite.
struct PeakSettings {
  std::vector<int> widths;
  std::vector<int> chains;
  std::optional<std::int64_t> blocks;
  std::optional<std::int64_t> block_size;
  std::optional<std::int64_t> iterations;
  bool operator==(const PeakSettings&) const = default;
};

struct GemmSettings {
  std::vector<Shape> shapes;
  std::vector<std::string> transposes;  ///< Of `all_transposes`.
  double alpha = 1;
  double beta = 0;
  std::vector<std::string> profiles;  ///< Built-in names, or files.
  std::vector<std::string> peers;
  bool sweep = false;
  bool operator==(const GemmSettings&) const = default;
};

/// The tuner takes its shapes, transposes and starting profile from GemmSettings.
struct TuneSettings {
  double budget_seconds = 60;
  bool all_classes = false;
  bool operator==(const TuneSettings&) const = default;
};

struct IlpSettings {
  std::vector<int> chains;
  std::vector<int> threads;  ///< On each compute unit.
  bool operator==(const IlpSettings&) const = default;
};

struct SatSettings {
  std::optional<std::int64_t> size;
  std::optional<std::int64_t> block_size;
  bool operator==(const SatSettings&) const = default;
};

/// The user's own kernel. Sizes and counts stay as typed, because they may name a macro that is swept.
struct KernelSettings {
  std::string file;
  std::string entry;
  std::vector<std::string> arguments;
  std::vector<std::string> defines;
  std::string global_size;
  std::string local_size;
  std::string flops;
  std::string bytes;
  std::string reference;
  std::optional<double> tolerance;
  bool operator==(const KernelSettings&) const = default;
};

/// What the user asked for. With a device's description, it decides every case of a run.
struct Settings {
  std::vector<std::string> suites;
  bool standard = false;  ///< The standard run, in which a suite may choose other types than on its own.
  std::vector<std::string> devices;  ///< Each an index, or a part of a name.
  std::optional<Runtime> runtime;
  std::vector<std::string> types;
  bool quick = false;
  double timeout_seconds = 60;
  std::optional<double> sustain_seconds;
  PeakSettings peak;
  GemmSettings gemm;
  TuneSettings tune;
  IlpSettings ilp;
  SatSettings sat;
  KernelSettings kernel;
  bool operator==(const Settings&) const = default;
};

}  // namespace flopsmith
