#pragma once

#include <cstdint>
#include <string_view>

#include "results/device_info.hpp"

namespace flopsmith {

/// The processors that this process may run on, as the host device.
const DeviceInfo& this_processor();

/// Gives a runtime's CPU device its `cpu` and the measured clock.
void add_processor_facts(DeviceInfo& device);

/// One busy core's clock. It is 0 on processors other than x86-64 and 64-bit Arm.
/// It is the best of `tries`, each of 256 cycles a round: so short that some escape every interruption.
double measure_clock_mhz(int rounds = 4096, int tries = 64);

// Labels for CpuInfo::microarchitecture, empty for a core that we do not know.

/// From EAX of CPUID leaf 1. Intel's cores up to Ice Lake are left to cpuinfo.
std::string_view x86_microarchitecture(std::uint32_t signature);

/// From the Main ID Register.
std::string_view arm_microarchitecture(std::uint32_t midr);

}  // namespace flopsmith
