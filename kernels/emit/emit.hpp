#pragma once

#include <span>
#include <string>

#include "kernels/gemm/generator.hpp"

namespace flopsmith::gemm {

enum class Language { opencl, cuda };

/// A kernel to hand to others. The names in each plan's source differ from those in the others.
struct Exhibit {
  std::string label;  ///< A C identifier.
  Problem problem;
  Plan plan;
  int capability = 0;  ///< The target's, as in Target.
};

/// The kernels as one compilation unit.
std::string emit_kernels(std::span<const Exhibit> exhibits, Language language);

/// A whole C++03 program that verifies and times each kernel, and exits with 1 if any is wrong. Each problem
/// has alpha 1 and beta 0.
std::string emit_program(std::span<const Exhibit> exhibits, Language language);

}  // namespace flopsmith::gemm
