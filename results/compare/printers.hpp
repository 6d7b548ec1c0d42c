#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "results/compare/comparison.hpp"
#include "results/compare/fleet.hpp"

namespace flopsmith::compare {

std::string to_table(const Comparison& comparison);
/// A line for each case.
std::string to_csv(const Comparison& comparison);

/// Each group, and only the cards that stand out.
std::string to_table(const Fleet& fleet);
/// A line for each card.
std::string to_csv(const Fleet& fleet);

/// Why the case changed, as far as is known. What is said of the whole device is not repeated.
std::string remark_on(const CaseChange& change, const DevicePair& pair);
/// Names the slowest few.
std::string slow_cases_of(const Member& member);

/// Such as "[1] NVIDIA H100, cuda".
std::string title_of(const DeviceInfo& device);
/// Such as "node7.json, device 2 and 6, PCI 0000:3b:00.0, UUID cd2f...".
std::string title_of(const Member& member);

}  // namespace flopsmith::compare
