#pragma once

#include <string>

#include "results/row.hpp"

namespace flopsmith {

/// Empty if the row has no such detail.
inline std::string detail_of(const Row& row, const std::string& key) {
  const auto found = row.details.find(key);
  return found == row.details.end() ? "" : found->second;
}

}  // namespace flopsmith
