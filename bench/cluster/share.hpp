#pragma once

#include <vector>

#include "bench/cluster/rank.hpp"
#include "results/device_info.hpp"

namespace flopsmith::cluster {

/// The indexes of the devices that the rank measures, out of those that the options leave. Cards are dealt
/// out in turn, so none is left out where ranks are fewer, and ranks share where they are more. The processor
/// is taken only if there is no other card. Nothing if the launcher hides every card.
std::vector<int> share_of(const Rank& rank, std::vector<DeviceInfo> devices, const Environment& environment);

}  // namespace flopsmith::cluster
