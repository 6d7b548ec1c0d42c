#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "results/noise.hpp"
#include "results/run.hpp"

// Two runs, case by case.
namespace flopsmith::compare {

/// The first four are those of a case with a number on both sides.
enum class Outcome {
  faster,
  slower,
  same,
  too_noisy,
  lost,    ///< It had a number, and now is wrong, failed, timed out or skipped.
  gained,  ///< The reverse.
  only_before,
  only_after,
  not_comparable,  ///< Neither side has a number, or their units differ.
};
constexpr auto labels_of(Outcome) {
  return std::to_array<std::string_view>({"faster", "slower", "same", "too noisy", "lost", "gained",
                                          "only before", "only after", "not comparable"});
}

/// A circumstance that is not the same on both sides. A side that lacks it is empty.
struct Difference {
  std::string what;  ///< Such as "driver", "clock under load" or "setting quick".
  std::string before;
  std::string after;
  bool operator==(const Difference&) const = default;
};

struct CaseChange {
  std::optional<Row> before;
  std::optional<Row> after;
  Outcome outcome = Outcome::not_comparable;
  std::optional<Contrast> speed;        ///< After over before, so more is better for a time too.
  std::vector<Difference> differences;  ///< Clock, throttling, profile, kernel and size.

  /// For its name, suite and unit.
  [[nodiscard]] const Row& row() const { return after ? *after : before.value(); }
};

/// A device and its counterpart. One side is absent where it has none.
struct DevicePair {
  std::optional<DeviceInfo> before;
  std::optional<DeviceInfo> after;
  std::vector<Difference> differences;  ///< Device, runtime, driver, clock, throttling, profiles, cautions.
  std::vector<CaseChange> cases;

  [[nodiscard]] const DeviceInfo& device() const { return after ? *after : before.value(); }
};

struct Comparison {
  std::vector<Difference> differences;  ///< Version, system, completeness and settings.
  std::vector<DevicePair> devices;      ///< Those with a row.

  [[nodiscard]] std::map<Outcome, int> counts() const;
};

Comparison compare_runs(const Run& before, const Run& after);

/// Such as "3 faster, 1 slower, 44 same".
std::string summary_of(const Comparison& comparison);

/// Such as "driver 575.57 -> 580.178; clock 1980 MHz -> 1410 MHz".
std::string to_text(const std::vector<Difference>& differences);

}  // namespace flopsmith::compare
