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

/// Names a row of the same run.
struct RowReference {
  int device = 0;
  std::string name;
  bool operator==(const RowReference&) const = default;
};

/// What the rows of one card say, in words.
struct Finding {
  std::string kind;  ///< Such as "latency-bound".
  int card = 0;
  std::string text;
  std::string evidence;  ///< The figures that it rests on.
  std::vector<RowReference> rows;
  bool operator==(const Finding&) const = default;
};

/// Something outside the run that may have lowered a card's figures, such as other work on it.
struct Caution {
  int card = 0;
  std::string text;
  bool operator==(const Caution&) const = default;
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
  std::vector<Caution> cautions;
  std::vector<Finding> findings;
  bool operator==(const Run&) const = default;
};

}  // namespace flopsmith
