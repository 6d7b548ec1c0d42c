#include "bench/runtime/nvrtc.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "bench/runtime/device.hpp"
#include "bench/runtime/kernel_cache.hpp"
#include "bench/runtime/shared_library.hpp"

namespace flopsmith {
namespace {

/// One installed version. The calls are declared here so that this builds with no toolkit.
class Nvrtc {
 public:
  explicit Nvrtc(SharedLibrary library) : library_(library) {
    int major = 0;
    int minor = 0;
    call("nvrtcVersion", &major, &minor);
    has_cache_ = std::pair(major, minor) >= std::pair(12, 9);
    version_ = fmt::format("{}.{}", major, minor);
    int count = 0;
    call("nvrtcGetNumSupportedArchs", &count);
    architectures_.resize(static_cast<std::size_t>(count));
    call("nvrtcGetSupportedArchs", architectures_.data());
    // NVRTC asks for this by name alone, which fails outside the system's search path unless it is loaded.
    SharedLibrary::open(library_.file().replace_filename("libnvrtc-builtins.so." + version_));
  }

  [[nodiscard]] const std::string& version() const { return version_; }

  /// Tells apart the updates of one version.
  [[nodiscard]] std::string identity() const {
    return fmt::format("NVRTC {}, {} bytes", version_, std::filesystem::file_size(library_.file()));
  }

  [[nodiscard]] bool serves(ComputeCapability architecture) const {
    return std::ranges::count(architectures_, architecture.major * 10 + architecture.minor) > 0;
  }

  [[nodiscard]] std::string compile(const std::string& cuda, std::vector<const char*> options) const {
    // Ours is in front of its own cache, which would start the driver and keep a second copy of each kernel.
    if (has_cache_) options.push_back("--no-cache");
    void* program = nullptr;
    const char* const* no_headers = nullptr;
    call("nvrtcCreateProgram", &program, cuda.c_str(), "kernel.cu", 0, no_headers, no_headers);
    const std::unique_ptr<void*, int (*)(void**)> owner(
        &program, library_.function<int(void**)>("nvrtcDestroyProgram"));
    try {
      call("nvrtcCompileProgram", program, static_cast<int>(options.size()), options.data());
    } catch (const DeviceError& error) {
      const std::string log = fetch(program, "nvrtcGetProgramLogSize", "nvrtcGetProgramLog");
      throw DeviceError(fmt::format("{}\n{}", error.what(), log.c_str()));
    }
    return fetch(program, "nvrtcGetCUBINSize", "nvrtcGetCUBIN");
  }

 private:
  template <class... Arguments>
  void call(const char* name, Arguments... arguments) const {
    const int status = library_.function<int(Arguments...)>(name)(arguments...);
    if (status == 0) return;
    throw DeviceError(
        fmt::format("{}: {}", name, library_.function<const char*(int)>("nvrtcGetErrorString")(status)));
  }

  std::string fetch(void* program, const char* size_call, const char* content_call) const {
    std::size_t size = 0;
    call(size_call, program, &size);
    std::string content(size, '\0');
    call(content_call, program, content.data());
    return content;
  }

  SharedLibrary library_;
  std::string version_;
  bool has_cache_ = false;
  std::vector<int> architectures_;
};

Nvrtc nvrtc_for(ComputeCapability architecture) {
  std::vector<std::string> unfit;
  for (const int version : SharedLibrary::cuda_toolkit_versions()) {
    const auto library = SharedLibrary::open_from_cuda_toolkit(fmt::format("libnvrtc.so.{}", version));
    if (!library) continue;
    Nvrtc nvrtc(*library);
    if (nvrtc.serves(architecture)) return nvrtc;
    unfit.push_back(nvrtc.version());
  }
  if (unfit.empty()) throw DeviceError("NVRTC is not installed (libnvrtc.so.13 or libnvrtc.so.12)");
  throw DeviceError(fmt::format("NVRTC {} cannot compile for compute capability {}.{}",
                                fmt::join(unfit, " and "), architecture.major, architecture.minor));
}

}  // namespace

std::string nvrtc_version(ComputeCapability architecture) { return nvrtc_for(architecture).version(); }

std::string compile_cubin(const Translation& translation, ComputeCapability architecture) {
  const Nvrtc nvrtc = nvrtc_for(architecture);
  // Hopper's warp-group instructions exist only in its "a" variant.
  const std::string target =
      fmt::format("--gpu-architecture=sm_{}{}{}", architecture.major, architecture.minor,
                  architecture == ComputeCapability{9, 0} ? "a" : "");
  // By default NVRTC changes the whole process's stack limit, and other threads are running. It also takes
  // the generic lambdas of designated initialisers for host code.
  const std::vector<const char*> options{
      target.c_str(), translation.contract ? "--fmad=true" : "--fmad=false", "--disable-warnings",
      "--device-as-default-execution-space", "--modify-stack-limit=false"};

  const KernelCache cache;
  const KernelCache::Key key{nvrtc.identity(), fmt::to_string(fmt::join(options, " ")), translation.cuda};
  if (auto cached = cache.load(key)) return *std::move(cached);
  std::string cubin = nvrtc.compile(translation.cuda, options);
  cache.store(key, cubin);
  return cubin;
}

}  // namespace flopsmith
