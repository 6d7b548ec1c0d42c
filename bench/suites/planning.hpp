#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/suites/suite.hpp"

// What the suites share when they plan.
namespace flopsmith {

/// The types asked for, or float and double.
std::vector<std::string> types_of(const Settings& settings);

/// Why the device cannot run this type on its FMA units here, if it cannot.
std::optional<std::string> type_unavailable(const std::string& type, const DeviceInfo& device);

template <class T>
std::vector<T> or_default(const std::vector<T>& chosen, const std::vector<T>& otherwise) {
  return chosen.empty() ? otherwise : chosen;
}

}  // namespace flopsmith
