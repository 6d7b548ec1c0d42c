#pragma once

#include <sched.h>

#include "results/device_info.hpp"

namespace flopsmith::queues {

/// While it lives, this thread stays on the processors next to the card's PCI slot, so that the memory which
/// it touches first is there too. A copy that crosses to another socket is slower.
class NearCard {
 public:
  explicit NearCard(const DeviceInfo& device);
  NearCard(const NearCard&) = delete;
  ~NearCard();

 private:
  cpu_set_t before_{};
};

}  // namespace flopsmith::queues
