#include "bench/runtime/shared_library.hpp"

#include <fmt/format.h>

#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>
#include <cstdlib>
#include <map>
#include <mutex>

#include "bench/runtime/cuda_folders.hpp"
#include "bench/runtime/device.hpp"

namespace flopsmith {

std::optional<SharedLibrary> SharedLibrary::open(const std::filesystem::path& file) {
  static auto& opened = *new std::map<std::string, boost::dll::shared_library>;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  auto& library = opened[file.string()];
  boost::dll::fs::error_code ignored;
  if (!library) library.load(file.string(), ignored, boost::dll::load_mode::search_system_folders);
  if (!library && !file.has_parent_path()) {
    // The self-contained download brings a spare OpenCL loader, which must never hide the system's.
    const auto spares = boost::dll::program_location().parent_path() / "../lib/flopsmith/spare";
    library.load(spares / file.string(), ignored);
  }
  return library ? std::optional(SharedLibrary(library)) : std::nullopt;
}

std::optional<SharedLibrary> SharedLibrary::open_from_cuda_toolkit(const std::string& file_name) {
  if (auto library = open(file_name)) return library;
  static const auto directories = [] {
    auto found = cuda_folders([](const char* name) {
      const char* value = std::getenv(name);
      return value == nullptr ? "" : value;
    });
    found.insert(found.begin(), FLOPSMITH_CUDA_LIBRARY_DIR);
    return found;
  }();
  for (const auto& directory : directories) {
    if (auto library = open(directory / file_name)) return library;
  }
  return std::nullopt;
}

std::array<int, 2> SharedLibrary::cuda_toolkit_versions() {
  return std::string_view(FLOPSMITH_CUDA_MAJOR) == "12" ? std::array{12, 13} : std::array{13, 12};
}

std::filesystem::path SharedLibrary::file() const {
  return std::filesystem::weakly_canonical(library_->location().string());
}

void* SharedLibrary::address(const char* name) const {
  if (!library_->has(name)) {
    throw DeviceError(fmt::format("{} is too old: it lacks {}", file().string(), name));
  }
  return &library_->get<char>(name);
}

}  // namespace flopsmith
