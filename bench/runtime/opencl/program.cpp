#include "bench/runtime/opencl/program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>
#include <utility>
#include <variant>

#include "bench/runtime/checks.hpp"
#include "bench/runtime/kernel_cache.hpp"

namespace flopsmith::opencl {
namespace {

class OpenclProgram final : public Program {
 public:
  OpenclProgram(cl::CommandQueue queue, cl::Program program)
      : queue_(std::move(queue)), device_(queue_.getInfo<CL_QUEUE_DEVICE>()), program_(std::move(program)) {}

  std::size_t max_block_size(const Launch& launch) override {
    return checked([&] { return max_block_size(kernel_for(launch)); });
  }

  Enqueue bind(const Launch& launch, std::span<Buffer* const> buffers) override {
    return bind_onto(queue_, launch, buffers);
  }

  Enqueue bind_onto(const cl::CommandQueue& queue, const Launch& launch, std::span<Buffer* const> buffers) {
    return checked([&]() -> Enqueue {
      cl::Kernel kernel = kernel_for(launch);
      const Extent required = required_block(kernel);
      // NVIDIA reports 256 for any kernel, yet runs whatever its registers allow, and else refuses the
      // launch.
      const bool understates =
          volume(required) == 0 && has_extension(device_, "cl_nv_device_attribute_query");
      check_block(launch,
                  understates ? device_.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>() : max_block_size(kernel));
      if (volume(required) != 0 && required != launch.block_size) {
        throw DeviceError(
            fmt::format("kernel {} runs only in blocks of {}", launch.entry, fmt::join(required, "x")));
      }
      const std::vector<std::size_t> sides = device_.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
      for (std::size_t axis = 0; axis < std::min(sides.size(), launch.block_size.size()); ++axis) {
        // A device may run a required size past the limits that it reports.
        if (volume(required) == 0) check_side(launch.block_size, axis, "work-items", sides[axis]);
      }
      set_arguments(kernel, launch, buffers);
      const auto& [x, y, z] = launch.block_size;
      const cl::NDRange block(x, y, z);
      const cl::NDRange grid(launch.blocks[0] * x, launch.blocks[1] * y, launch.blocks[2] * z);
      return [&queue, kernel, grid, block] {
        checked([&] { queue.enqueueNDRangeKernel(kernel, cl::NullRange, grid, block); });
      };
    });
  }

 private:
  [[nodiscard]] cl::Kernel kernel_for(const Launch& launch) const {
    try {
      return {program_, launch.entry.c_str()};
    } catch (const cl::Error& error) {
      throw DeviceError(fmt::format("kernel {}: {}", launch.entry, message_of(error)));
    }
  }

  /// Zeros without `reqd_work_group_size`.
  [[nodiscard]] Extent required_block(const cl::Kernel& kernel) const {
    return kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device_);
  }

  /// NVIDIA and AMD report 256 even for kernels that they compiled for a larger required size.
  [[nodiscard]] std::size_t max_block_size(const cl::Kernel& kernel) const {
    const std::size_t required = volume(required_block(kernel));
    return required != 0 ? required : kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device_);
  }

  void set_arguments(cl::Kernel& kernel, const Launch& launch, std::span<Buffer* const> buffers) const {
    if (const cl_uint count = kernel.getInfo<CL_KERNEL_NUM_ARGS>(); count != launch.arguments.size()) {
      throw DeviceError(
          fmt::format("kernel {} takes {} arguments, not {}", launch.entry, count, launch.arguments.size()));
    }
    cl_uint index = 0;
    std::size_t local_bytes = 0;
    const auto set = [&]<class Value>(const Value& value) {
      if constexpr (std::is_same_v<Value, BufferSlot>) {
        void* memory = buffer_in(value, buffers).native();
        kernel.setArg(index++, sizeof memory, &memory);
      } else if constexpr (std::is_same_v<Value, LocalBytes>) {
        check_local_memory(launch, local_bytes += value.bytes, device_.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>());
        kernel.setArg(index++, cl::Local(value.bytes));
      } else if constexpr (std::is_same_v<Value, TensorMap>) {
        throw DeviceError(fmt::format("kernel {} takes a tensor map, which only CUDA has", launch.entry));
      } else if constexpr (std::is_same_v<Value, ValueBytes>) {
        kernel.setArg(index++, value.size(), value.data());
      } else {
        kernel.setArg(index++, value);
      }
    };
    for (const Argument& argument : launch.arguments) std::visit(set, argument);
  }

  cl::CommandQueue queue_;
  cl::Device device_;
  cl::Program program_;
};

cl::Program built(cl::Program program, const std::string& options) {
  try {
    program.build(options.c_str());
  } catch (const cl::BuildError& error) {
    const auto logs = error.getBuildLog();
    throw DeviceError(fmt::format("{}\n{}", message_of(error), logs.empty() ? "" : logs[0].second.c_str()));
  }
  return program;
}

cl::Program built_through_cache(const cl::Context& context, const DeviceInfo& info, const std::string& text,
                                const std::string& options) {
  const KernelCache cache;
  const KernelCache::Key key{info.platform,        info.name, info.board, info.driver,
                             info.runtime_version, options,   text};
  if (const auto binary = cache.load(key)) {
    try {
      cl::Program program(context, context.getInfo<CL_CONTEXT_DEVICES>(),
                          cl::Program::Binaries(1, {binary->begin(), binary->end()}));
      program.build(options.c_str());
      return program;
    } catch (const cl::Error&) {
      // A driver may change, and refuse its old binaries, under the same version.
    }
  }
  cl::Program program = built({context, text}, options);
  try {
    const auto binary = program.getInfo<CL_PROGRAM_BINARIES>().at(0);
    if (!binary.empty()) cache.store(key, std::string(binary.begin(), binary.end()));
  } catch (const cl::Error&) {
    // The program runs whether or not its driver hands out binaries.
  }
  return program;
}

}  // namespace

std::unique_ptr<Program> build_program(const cl::CommandQueue& queue, const DeviceInfo& info,
                                       const Source& source) {
  std::string options = "-w";  // Some compilers count their warnings on stderr.
  const cl::Device device = queue.getInfo<CL_QUEUE_DEVICE>();
  std::string text = source.text;
  if (has_extension(device, "cl_amd_fp64") && !has_extension(device, "cl_khr_fp64")) {
    boost::replace_all(text, "cl_khr_fp64", "cl_amd_fp64");  // As on some of AMD's TeraScale cards.
  }
  if (source.max_registers > 0 && has_extension(device, "cl_nv_compiler_options")) {
    options += fmt::format(" -cl-nv-maxrregcount={}", source.max_registers);
  }
  const cl::Context context = queue.getInfo<CL_QUEUE_CONTEXT>();
  // PoCL has a cache of its own, and compiles every kernel once more when asked for a binary.
  return std::make_unique<OpenclProgram>(queue, info.type == DeviceType::cpu
                                                    ? built({context, text}, options)
                                                    : built_through_cache(context, info, text, options));
}

Enqueue bind_onto(const cl::CommandQueue& queue, Program& program, const Launch& launch,
                  std::span<Buffer* const> buffers) {
  return dynamic_cast<OpenclProgram&>(program).bind_onto(queue, launch, buffers);
}

}  // namespace flopsmith::opencl
