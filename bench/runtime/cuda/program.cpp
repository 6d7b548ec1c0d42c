#include "bench/runtime/cuda/program.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <utility>
#include <variant>
#include <vector>

#include "bench/runtime/checks.hpp"
#include "bench/runtime/cuda/tensor_map.hpp"

namespace flopsmith::cuda {
namespace {

/// Where each `__local` argument starts in dynamic shared memory, and where the last one ends.
struct LocalLayout {
  std::vector<std::size_t> offsets;
  std::size_t bytes = 0;

  explicit LocalLayout(const Launch& launch) {
    for (const Argument& argument : launch.arguments) {
      if (const auto* local = std::get_if<LocalBytes>(&argument)) {
        offsets.push_back((bytes + 15) / 16 * 16);
        bytes = offsets.back() + local->bytes;
      }
    }
  }
};

/// The arguments as a launch takes them: the address of each value.
class Parameters {
 public:
  Parameters(const Launch& launch, const LocalLayout& local, std::span<Buffer* const> buffers) {
    auto offset = local.offsets.begin();
    const auto convert = [&]<class Kind>(const Kind& argument) -> Value {
      if constexpr (std::is_same_v<Kind, BufferSlot>) {
        return buffer_in(argument, buffers).native();
      } else if constexpr (std::is_same_v<Kind, LocalBytes>) {
        return static_cast<unsigned>(*offset++);
      } else if constexpr (std::is_same_v<Kind, TensorMap>) {
        return encode(argument, buffer_in(argument.buffer, buffers).native());
      } else {
        return argument;
      }
    };
    for (const Argument& argument : launch.arguments) values_.push_back(std::visit(convert, argument));
    for (Value& value : values_) {
      auto* bytes = std::get_if<ValueBytes>(&value);
      addresses_.push_back(bytes != nullptr ? bytes->data()
                                            : std::visit([](auto& held) -> void* { return &held; }, value));
    }
  }
  Parameters(const Parameters&) = delete;

  void** addresses() { return addresses_.data(); }

 private:
  using Value = std::variant<void*, unsigned, CUtensorMap, ValueBytes, std::int32_t, float, double>;
  std::vector<Value> values_;
  std::vector<void*> addresses_;
};

cudaFuncAttributes attributes_of(const void* kernel) {
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, kernel), "cudaFuncGetAttributes");
  return attributes;
}

class CudaProgram final : public Program {
 public:
  CudaProgram(std::shared_ptr<Stream> stream, const std::string& cubin) : stream_(std::move(stream)) {
    const auto turn = stream_->take_turn();
    stream_->make_current();
    cudaLibrary_t library = nullptr;
    check(cudaLibraryLoadData(&library, cubin.data(), nullptr, nullptr, 0, nullptr, nullptr, 0),
          "cudaLibraryLoadData");
    library_.reset(library);
    unsigned count = 0;
    check(cudaLibraryGetKernelCount(&count, library), "cudaLibraryGetKernelCount");
    if (count == 0) return;
    std::vector<cudaKernel_t> kernels(count);
    check(cudaLibraryEnumerateKernels(kernels.data(), count, library), "cudaLibraryEnumerateKernels");
    // Loading is lazy: this question makes it happen now, and not in the first launch.
    for (cudaKernel_t kernel : kernels) attributes_of(kernel);
  }

  ~CudaProgram() override {
    const auto turn = stream_->take_turn();
    cudaStreamSynchronize(stream_->get());
    library_.reset();
  }

  std::size_t max_block_size(const Launch& launch) override {
    return static_cast<std::size_t>(attributes_of(kernel_for(launch)).maxThreadsPerBlock);
  }

  Enqueue bind(const Launch& launch, std::span<Buffer* const> buffers) override {
    return bind_onto(*stream_, launch, buffers);
  }

  Enqueue bind_onto(const Stream& target, const Launch& launch, std::span<Buffer* const> buffers) {
    const void* kernel = kernel_for(launch);
    const cudaFuncAttributes attributes = attributes_of(kernel);
    const LocalLayout local(launch);
    check_block(launch, static_cast<std::size_t>(attributes.maxThreadsPerBlock));
    check_local_memory(launch, attributes.sharedSizeBytes + local.bytes,
                       limit(cudaDevAttrMaxSharedMemoryPerBlockOptin));
    allow_local_bytes(kernel, local.bytes);
    const dim3 grid = dimensions(launch.blocks, "blocks",
                                 {cudaDevAttrMaxGridDimX, cudaDevAttrMaxGridDimY, cudaDevAttrMaxGridDimZ});
    const dim3 block =
        dimensions(launch.block_size, "work-items",
                   {cudaDevAttrMaxBlockDimX, cudaDevAttrMaxBlockDimY, cudaDevAttrMaxBlockDimZ});
    const auto parameters = std::make_shared<Parameters>(launch, local, buffers);
    return [stream = &target, kernel, grid, block, parameters, local_bytes = local.bytes,
            attribute_count = launch.starts_early ? 1U : 0U] {
      stream->make_current();
      cudaLaunchAttribute early{.id = cudaLaunchAttributeProgrammaticStreamSerialization,
                                .val = {.programmaticStreamSerializationAllowed = 1}};
      const cudaLaunchConfig_t config{grid, block, local_bytes, stream->get(), &early, attribute_count};
      check(cudaLaunchKernelExC(&config, kernel, parameters->addresses()), "cudaLaunchKernelExC");
    };
  }

 private:
  /// Also makes the device current, for the calls that follow.
  [[nodiscard]] const void* kernel_for(const Launch& launch) const {
    stream_->make_current();
    cudaKernel_t kernel = nullptr;
    check(cudaLibraryGetKernel(&kernel, library_.get(), launch.entry.c_str()),
          fmt::format("kernel {}: cudaLibraryGetKernel", launch.entry).c_str());
    return kernel;
  }

  [[nodiscard]] std::size_t limit(cudaDeviceAttr attribute) const {
    return static_cast<std::size_t>(device_attribute(stream_->device(), attribute));
  }

  /// Past 48 KiB a kernel has to opt in. The allowance only grows, because earlier binds still need theirs.
  static void allow_local_bytes(const void* kernel, std::size_t bytes) {
    if (std::cmp_less_equal(bytes, attributes_of(kernel).maxDynamicSharedSizeBytes)) return;
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(bytes)),
          "cudaFuncSetAttribute");
  }

  [[nodiscard]] dim3 dimensions(const Extent& extent, const char* unit,
                                std::array<cudaDeviceAttr, 3> limits) const {
    const auto along = [&](std::size_t axis) {
      check_side(extent, axis, unit, limit(limits.at(axis)));
      return static_cast<unsigned>(extent.at(axis));
    };
    return {along(0), along(1), along(2)};
  }

  std::shared_ptr<Stream> stream_;
  Owned<cudaLibrary_t> library_{nullptr, cudaLibraryUnload};
};

}  // namespace

std::unique_ptr<Program> load_program(std::shared_ptr<Stream> stream, const std::string& cubin) {
  return std::make_unique<CudaProgram>(std::move(stream), cubin);
}

Enqueue bind_onto(const Stream& stream, Program& program, const Launch& launch,
                  std::span<Buffer* const> buffers) {
  return dynamic_cast<CudaProgram&>(program).bind_onto(stream, launch, buffers);
}

}  // namespace flopsmith::cuda
