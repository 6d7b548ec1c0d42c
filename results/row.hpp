#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "results/load.hpp"
#include "results/names.hpp"
#include "results/settings.hpp"

namespace flopsmith {

enum class Status { ok, skipped, wrong, failed, timeout, unchecked };
constexpr auto labels_of(Status) {
  return std::to_array<std::string_view>({"ok", "skipped", "wrong", "failed", "timeout", "unchecked"});
}

enum class Timer { device, host };
constexpr auto labels_of(Timer) { return std::to_array<std::string_view>({"device", "host"}); }

struct Measurement {
  double value = 0;           ///< From the median sample, in the row's unit.
  double spread_percent = 0;  ///< The samples' median absolute deviation, as a share of their median.
  std::optional<double> peak_percent;
  Timer timer = Timer::device;
  std::vector<double> samples;   ///< Seconds for one run of the job.
  Load load;                     ///< While the samples were taken.
  std::vector<Moment> timeline;  ///< Of a sustained run.
  bool operator==(const Measurement&) const = default;
};

enum class ProfileLevel { device, architecture, global, requested };
constexpr auto labels_of(ProfileLevel) {
  return std::to_array<std::string_view>({"device", "architecture", "global", "requested"});
}

/// Where a generated GEMM kernel's parameters came from.
struct ProfileUse {
  std::string name;
  ProfileLevel level = ProfileLevel::global;
  std::string reason;
  bool operator==(const ProfileUse&) const = default;
};

struct GemmCase {
  Shape shape;
  std::string transposes = "NN";
  std::string implementation = "generated";  ///< Or the peer's name.
  std::string version;                       ///< The peer's, with the core type that OpenBLAS chose.
  std::optional<ProfileUse> profile;
  bool operator==(const GemmCase&) const = default;
};

/// One case on one device. `device` and `name` identify it within a run.
struct Row {
  int device = 0;  ///< DeviceInfo::index.
  std::string suite;
  std::string name;
  std::string type;
  std::optional<int> width;
  std::optional<int> chains;
  std::optional<GemmCase> gemm;
  std::string series;                 ///< The curve that the row is a point of; see series.hpp.
  std::optional<int> threads;         ///< Work-items on each compute unit.
  std::optional<std::int64_t> bytes;  ///< The working set, or the size of a copy.
  std::optional<double> intensity;    ///< FLOP for each byte to or from global memory.
  std::string unit;
  /// What ran, such as the operand form, the launch size or the generator's parameters.
  std::map<std::string, std::string> details;

  Status status = Status::failed;
  std::string reason;
  std::optional<Measurement> measurement;  ///< Present exactly when the status is `ok` or `unchecked`.

  bool operator==(const Row&) const = default;
};

/// The unit that the row says it ran on.
inline std::optional<Unit> unit_of(const Row& row) {
  const auto named = row.details.find("unit");
  return named == row.details.end() ? std::nullopt : enum_named<Unit>(named->second);
}

inline std::optional<double> gflops_per_watt(const Row& row) {
  if (row.unit != "GFLOP/s" || !row.measurement || !row.measurement->load.watts) return std::nullopt;
  return row.measurement->value / *row.measurement->load.watts;
}

/// The row, ended with no number.
inline Row without_number(Row row, Status status, std::string reason) {
  row.status = status;
  row.reason = std::move(reason);
  row.measurement.reset();
  return row;
}

}  // namespace flopsmith
