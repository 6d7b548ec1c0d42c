#pragma once

#include <optional>
#include <string>

#include "bench/profiles/profile.hpp"
#include "results/row.hpp"

namespace flopsmith {

struct Choice {
  /// Absent when nothing fits the device. `use.reason` then says why.
  std::optional<gemm::Config> config;
  ProfileUse use;
};

/// The device's own profile; else its architecture's, if that fits its limits; else the global one for its
/// type. A damaged profile of the device is passed over, and named in the reason.
Choice choose_kernel(const DeviceInfo& device, const gemm::Problem& problem);

/// The same from one profile, whatever it was made for.
Choice choose_kernel(const DeviceInfo& device, const gemm::Problem& problem, const Profile& requested);

/// The choice from the next level down, after the driver refused the one `before`. Below the global profile
/// comes the accelerators', whose work-groups of 1 any kernel's limit allows. Nothing replaces a requested
/// one.
Choice choose_instead(const DeviceInfo& device, const gemm::Problem& problem, const ProfileUse& before,
                      const std::string& refusal);

/// What `--profile` names: a file, a profile's name, or "global". Throws InputError.
Profile requested_profile(const std::string& name_or_file, DeviceType type);

/// The name of the profile that tuning this device writes.
std::string device_profile_name(const DeviceInfo& device);

}  // namespace flopsmith
