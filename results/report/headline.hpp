#pragma once

#include <map>
#include <string>
#include <vector>

#include "results/report/card.hpp"

namespace flopsmith::report {

/// One of a device's best figures.
struct Headline {
  const Row* row = nullptr;  ///< Verified.
  std::string label;         ///< Such as "float peak" or "SGEMM".
  std::string which;         ///< The case that gave it.
  std::string ratios;        ///< Such as "1.04x cublas".
};

/// By device: its best peak and GEMM of each type.
std::map<int, std::vector<Headline>> headlines_of(const CardRows& card);

}  // namespace flopsmith::report
