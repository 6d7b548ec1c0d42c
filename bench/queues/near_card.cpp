#include "bench/queues/near_card.hpp"

#include <hwloc.h>

#include <fstream>
#include <memory>
#include <string>

namespace flopsmith::queues {

NearCard::NearCard(const DeviceInfo& device) {
  sched_getaffinity(0, sizeof before_, &before_);
  std::string list;
  if (!(std::ifstream("/sys/bus/pci/devices/" + device.pci_address + "/local_cpulist") >> list)) return;
  const std::unique_ptr<hwloc_bitmap_s, void (*)(hwloc_bitmap_t)> local(hwloc_bitmap_alloc(),
                                                                        hwloc_bitmap_free);
  hwloc_bitmap_list_sscanf(local.get(), list.c_str());
  cpu_set_t near = before_;
  for (unsigned processor = 0; processor < CPU_SETSIZE; ++processor) {
    if (hwloc_bitmap_isset(local.get(), processor) == 0) CPU_CLR(processor, &near);
  }
  sched_setaffinity(0, sizeof near, &near);  // An empty set is refused, and changes nothing.
}

NearCard::~NearCard() { sched_setaffinity(0, sizeof before_, &before_); }

}  // namespace flopsmith::queues
