#pragma once

#include <vector>

#include "results/compare/comparison.hpp"
#include "results/report/card.hpp"

namespace flopsmith::compare {

/// A device with its rows, both in `run`.
struct Measured {
  const Run* run = nullptr;
  const DeviceInfo* device = nullptr;
  report::Rows rows;
};

/// The devices that have a row, in the order of their first.
std::vector<Measured> measured_devices(const Run& run);

/// The median clock while the device's rows were timed.
std::optional<double> clock_under_load(const Measured& measured);

/// Each reason that any row gives, such as "power and heat".
std::string throttling_of(const Measured& measured);

/// What may have disturbed the device's card.
std::string cautions_of(const Measured& measured);

/// Whether two clocks lie further apart than reading them twice would put them.
bool clocks_differ(double one, double other);

std::vector<Difference> differences(const Run& before, const Run& after);
std::vector<Difference> differences(const Measured& before, const Measured& after);
std::vector<Difference> differences(const Row& before, const Row& after);

}  // namespace flopsmith::compare
