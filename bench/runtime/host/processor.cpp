#include "bench/runtime/host/processor.hpp"

#include <cpuinfo.h>
#include <hwloc.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <cmath>
#include <locale>
#include <memory>
#include <set>
#include <span>

namespace flopsmith {
namespace {

std::string_view label_of(const cpuinfo_core& core) {
  switch (core.uarch) {
    case cpuinfo_uarch_sandy_bridge:
      return "sandy-bridge";
    case cpuinfo_uarch_ivy_bridge:
      return "ivy-bridge";
    case cpuinfo_uarch_haswell:
      return "haswell";
    case cpuinfo_uarch_broadwell:
      return "broadwell";
    case cpuinfo_uarch_sky_lake:
      return "skylake";
    case cpuinfo_uarch_palm_cove:
      return "palm-cove";
    case cpuinfo_uarch_sunny_cove:
      return "sunny-cove";
    default:
#if CPUINFO_ARCH_X86 || CPUINFO_ARCH_X86_64
      return x86_microarchitecture(core.cpuid);
#elif CPUINFO_ARCH_ARM || CPUINFO_ARCH_ARM64
      return arm_microarchitecture(core.midr);
#else
      return "";
#endif
  }
}

/// Intel's efficiency cores carry the model number of the others, so only hwloc tells them apart.
bool has_atom_cores(hwloc_topology_t topology) {
  for (int kind = 0; kind < hwloc_cpukinds_get_nr(topology, 0); ++kind) {
    unsigned count = 0;
    hwloc_info_s* facts = nullptr;
    hwloc_cpukinds_get_info(topology, static_cast<unsigned>(kind), nullptr, nullptr, &count, &facts, 0);
    for (const auto& fact : std::span(facts, count)) {
      if (std::string_view(fact.value) == "IntelAtom") return true;
    }
  }
  return false;
}

std::string microarchitecture(hwloc_topology_t topology) {
  std::set<std::string_view> labels;
  for (const auto& thread : std::span(cpuinfo_get_processors(), cpuinfo_get_processors_count())) {
    if (hwloc_get_pu_obj_by_os_index(topology, static_cast<unsigned>(thread.linux_id)) != nullptr) {
      labels.insert(label_of(*thread.core));
    }
  }
  return labels.size() == 1 && !has_atom_cores(topology) ? std::string(*labels.begin()) : "";
}

int vector_bits(std::string_view label) {
  if (cpuinfo_has_x86_avx512f()) return 512;
  if (cpuinfo_has_x86_avx() || (label == "neoverse-v1" && cpuinfo_has_arm_sve())) return 256;
  return cpuinfo_has_x86_sse2() || cpuinfo_has_arm_neon() ? 128 : 0;
}

std::string package_fact(hwloc_topology_t topology, const char* name) {
  hwloc_obj_t package = hwloc_get_obj_by_type(topology, HWLOC_OBJ_PACKAGE, 0);
  const char* fact =
      hwloc_obj_get_info_by_name(package != nullptr ? package : hwloc_get_root_obj(topology), name);
  return fact == nullptr ? "" : boost::trim_copy(std::string(fact), std::locale::classic());
}

/// The outermost caches of our cores, together: a processor of several dies has one on each.
std::uint64_t last_cache_bytes(hwloc_topology_t topology) {
  std::uint64_t bytes = 0;
  for (const hwloc_obj_type_t level : {HWLOC_OBJ_L3CACHE, HWLOC_OBJ_L2CACHE}) {
    for (hwloc_obj_t cache = nullptr;
         (cache = hwloc_get_next_obj_by_type(topology, level, cache)) != nullptr;) {
      if (hwloc_bitmap_iszero(cache->cpuset) == 0) bytes += cache->attr->cache.size;
    }
    if (bytes > 0) break;
  }
  return bytes;
}

void add_topology(hwloc_topology_t topology, DeviceInfo& info) {
  if (const std::string model = package_fact(topology, "CPUModel"); !model.empty()) info.name = model;
  info.vendor = package_fact(topology, "CPUVendor");
  info.compute_units = hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_PU);
  info.global_memory_bytes = hwloc_get_root_obj(topology)->total_memory;
  info.max_buffer_bytes = info.global_memory_bytes;
  info.cache_bytes = last_cache_bytes(topology);
  info.cpu->physical_cores = hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_CORE);
  if (!cpuinfo_initialize()) return;
  info.cpu->microarchitecture = microarchitecture(topology);
  info.cpu->vector_bits = vector_bits(info.cpu->microarchitecture);
  info.float_vector_width = std::max(1, info.cpu->vector_bits / 32);
}

DeviceInfo examine_processor() {
  DeviceInfo info{.runtime = Runtime::host,
                  .type = DeviceType::cpu,
                  .name = "Host processor",
                  .platform = "Host",
                  .cpu = CpuInfo{},
                  .clock_mhz = std::round(measure_clock_mhz()),
                  .has_double = true};
  info.clock_measured = info.clock_mhz > 0;

  hwloc_topology_t topology = nullptr;
  if (hwloc_topology_init(&topology) != 0) return info;
  const std::unique_ptr<hwloc_topology, void (*)(hwloc_topology_t)> owner(topology, hwloc_topology_destroy);
  hwloc_topology_set_flags(topology,
                           HWLOC_TOPOLOGY_FLAG_IS_THISSYSTEM | HWLOC_TOPOLOGY_FLAG_RESTRICT_TO_CPUBINDING);
  if (hwloc_topology_load(topology) == 0) add_topology(topology, info);
  return info;
}

}  // namespace

const DeviceInfo& this_processor() {
  static const DeviceInfo info = examine_processor();
  return info;
}

void add_processor_facts(DeviceInfo& device) {
  const DeviceInfo& processor = this_processor();
  device.cpu = processor.cpu;
  device.cpu->physical_cores = std::min(device.cpu->physical_cores, device.compute_units);
  if (processor.cache_bytes > 0) device.cache_bytes = processor.cache_bytes;
  // Drivers report the base clock, which a busy core leaves far behind.
  if (processor.clock_measured) device.clock_mhz = processor.clock_mhz;
  device.clock_measured = processor.clock_measured;
}

}  // namespace flopsmith
