#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace flopsmith {

/// The folders where a toolkit, a distribution, conda or pip may have put CUDA's libraries, the most
/// deliberate choice first. All exist, and none depends on the current folder. `variable` reads the
/// environment, and gives "" for what is unset. `system` is the root of the file system.
std::vector<std::filesystem::path> cuda_folders(const std::function<std::string(const char*)>& variable,
                                                const std::filesystem::path& system = "/");

/// Installs NVIDIA's wheel of NVRTC 12 or 13 where `cuda_folders` looks. It needs no root, and works where
/// pip refuses `--user`.
std::string nvrtc_install_command(int version);

}  // namespace flopsmith
