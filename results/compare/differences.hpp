#pragma once

#include <map>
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

/// What may explain a device's speed, such as its driver. Every device has the same keys.
std::map<std::string, std::string> circumstances_of(const Measured& measured);

/// Adds them if both are known, and they lie further apart than two readings of one clock would.
void add_clocks(std::vector<Difference>& found, const std::string& what, std::optional<double> before,
                std::optional<double> after);

/// Equal for rows of like devices that did the same work through the same kind of driver.
std::string case_key(const Settings& settings, const DeviceInfo& device, const Row& row);

std::vector<Difference> differences(const Run& before, const Run& after);
std::vector<Difference> differences(const Measured& before, const Measured& after);
std::vector<Difference> differences(const Row& before, const Row& after);

}  // namespace flopsmith::compare
