#pragma once

#include <string>
#include <vector>

#include "results/device_info.hpp"
#include "results/row.hpp"
#include "results/settings.hpp"

namespace flopsmith {

/// A runtime that gave no device.
struct MissingRuntime {
  Runtime runtime = Runtime::opencl;
  std::string reason;
  std::string remedy;  ///< How to get it.
  bool operator==(const MissingRuntime&) const = default;
};

struct Inventory {
  std::vector<DeviceInfo> devices;
  std::vector<MissingRuntime> missing;
  bool operator==(const Inventory&) const = default;
};

/// What a result file holds.
struct Run {
  std::string flopsmith_version;
  std::string started;  ///< UTC, such as "2027-01-02T09:45:16Z".
  double seconds = 0;
  bool complete = false;  ///< False when it was stopped before its last case.
  std::string system;     ///< Operating system and processor family, such as "Linux 6.1 x86_64".
  Settings settings;
  Inventory inventory;
  std::vector<Row> rows;
  bool operator==(const Run&) const = default;
};

}  // namespace flopsmith
