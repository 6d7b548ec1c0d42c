#pragma once

#include <string>

#include "results/report/card.hpp"

// Each part of the report starts with an empty line, or is empty when the card has nothing for it.
namespace flopsmith::report {

/// For each of the card's devices, its best peak and GEMM of each type.
std::string headline(const CardRows& card);

std::string peak_section(const CardRows& card, const PeakSettings& settings);

/// Our kernels against the peers; then the requested profiles.
std::string gemm_sections(const CardRows& card, const GemmSettings& settings);

/// A map of chains by threads for each device and type.
std::string ilp_section(const CardRows& card);

/// Clock, power and temperature under the fastest kernels, and every case that was throttled.
std::string load_section(const CardRows& card);

std::string sustained_section(const CardRows& card);

/// Those of the findings that are about this card.
std::string findings_section(const CardRows& card, const std::vector<Finding>& findings);

/// For the rows of one suite, if that is transfer, latency, overlap or compile.
std::string runtime_cost_section(const CardRows& card, const Rows& rows);

/// For the rows of the suite tensor.
std::string tensor_section(const CardRows& card, const Rows& rows);

/// The user's kernel: each variant on each runtime, the fastest, and the compilers' logs.
std::string kernel_section(const CardRows& card, const Run& run);

/// Bandwidth by working set, with its plateaus.
std::string memory_section(const CardRows& card, const Run& run);

/// For each type, the sweep of intensity and every other row that has one.
std::string roofline_section(const CardRows& card, const Run& run);

std::string sat_section(const CardRows& card);

/// A section for each suite that has no printer of its own.
std::string generic_sections(const CardRows& card);

}  // namespace flopsmith::report
