#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/suites/suite.hpp"
#include "results/hardware/matrix_units.hpp"

// What the suites share when they plan.
namespace flopsmith {

/// The types asked for, or float and double.
std::vector<std::string> types_of(const Settings& settings);

/// Why the device cannot run this type on its FMA units here, if it cannot.
std::optional<std::string> type_unavailable(const std::string& type, const DeviceInfo& device);

/// The same for GEMM, whose narrow types need matrix units.
std::optional<std::string> gemm_type_unavailable(const std::string& type, const DeviceInfo& device);

/// Plain `bench`, with no --type: suites add half where the device has it, and no skipped row where not.
bool adds_half(const Settings& settings);

template <class T>
std::vector<T> or_default(const std::vector<T>& chosen, const std::vector<T>& otherwise) {
  return chosen.empty() ? otherwise : chosen;
}

}  // namespace flopsmith
