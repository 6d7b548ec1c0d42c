#pragma once

#include <span>
#include <string>
#include <vector>

#include "bench/peak/chain_runner.hpp"

namespace flopsmith::peak {

/// The first of the fastest. Earlier candidates are the plainer ones, and only a lead of `margin` displaces
/// them.
Candidate race(ChainRunner& runner, std::span<const Variant> variants, std::span<const Geometry> geometries,
               double margin);

/// Each form, at a width and chain count that are likely to reach the peak.
std::vector<Variant> form_variants(const DeviceInfo& device, Scalar type);

/// What suits a device for one type.
struct Habit {
  Form form = Form::square;
  Geometry geometry;
  std::vector<std::string> wrong_forms;  ///< Those that won the race, and then failed their check.
};

/// The fastest form that computes correctly, or the plainest if none does.
Habit find_habit(Device& device, Scalar type, const PeakSettings& forced, const std::function<void()>& alive);

}  // namespace flopsmith::peak
