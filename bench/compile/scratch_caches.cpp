#include "bench/compile/scratch_caches.hpp"

#include <chrono>
#include <cstdlib>
#include <random>
#include <utility>

#include "results/files.hpp"

namespace flopsmith::compile {

namespace fs = std::filesystem;

ScratchCaches::ScratchCaches()
    : folder_(cache_directory() / "compile" / std::to_string(std::random_device()())) {
  fs::create_directories(folder_);
  // A run that was stopped has left its folder. A recent one may belong to a run that is still going.
  const auto stale = fs::last_write_time(folder_) - std::chrono::hours(1);
  std::error_code gone;
  for (const auto& other : fs::directory_iterator(folder_.parent_path())) {
    if (other.last_write_time(gone) < stale) fs::remove_all(other, gone);
  }
}

ScratchCaches::~ScratchCaches() {
  std::error_code left_for_a_later_run;
  fs::remove_all(folder_, left_for_a_later_run);
}

void keep_caches_in(const std::string& folder) {
  static bool done = false;  // Once drivers have started threads, changing the environment is not safe.
  if (std::exchange(done, true)) return;
  // Ours and most drivers' default; then NVIDIA's, PoCL's, Intel's, AMD's and Mesa's own.
  for (const char* variable : {"XDG_CACHE_HOME", "CUDA_CACHE_PATH", "POCL_CACHE_DIR", "NEO_CACHE_DIR",
                               "AMD_COMGR_CACHE_DIR", "MESA_SHADER_CACHE_DIR"}) {
    setenv(variable, folder.c_str(), 1);
  }
}

}  // namespace flopsmith::compile
