#include "bench/runtime/opencl/queue.hpp"

#include "bench/runtime/opencl/program.hpp"

namespace flopsmith::opencl {
namespace {

cl::Buffer memory_of(Buffer& buffer) { return cl::Buffer(static_cast<cl_mem>(buffer.native()), true); }

class OpenclQueue final : public Queue {
 public:
  explicit OpenclQueue(const cl::Context& context)
      : queue_(context, context.getInfo<CL_CONTEXT_DEVICES>().at(0)) {}
  ~OpenclQueue() override { clFinish(queue_()); }

  /// OpenCL has no call for this. Drivers pin a buffer that they allocate on the host, and recognise its
  /// mapped address in a read or a write of another buffer.
  PinnedMemory pin(std::size_t bytes) override {
    return checked([&] {
      cl::Buffer buffer(queue_.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes);
      void* mapped = queue_.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes);
      return PinnedMemory(static_cast<std::byte*>(mapped), [queue = queue_, buffer](std::byte* memory) {
        clEnqueueUnmapMemObject(queue(), buffer(), memory, 0, nullptr, nullptr);
        clFinish(queue());
      });
    });
  }

  Enqueue bind(Program& program, const Launch& launch, std::span<Buffer* const> buffers) override {
    return bind_onto(queue_, program, launch, buffers);
  }

  void write(Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes) override {
    checked(
        [&] { queue_.enqueueWriteBuffer(memory_of(buffer), CL_FALSE, offset, bytes.size(), bytes.data()); });
  }

  void read(Buffer& buffer, std::size_t offset, std::span<std::byte> bytes) override {
    checked(
        [&] { queue_.enqueueReadBuffer(memory_of(buffer), CL_FALSE, offset, bytes.size(), bytes.data()); });
  }

  void flush() override {
    checked([&] { queue_.flush(); });
  }

  void finish() override {
    checked([&] { queue_.finish(); });
  }

 private:
  cl::CommandQueue queue_;
};

}  // namespace

std::unique_ptr<Queue> create_queue(const cl::Context& context) {
  return checked([&] { return std::make_unique<OpenclQueue>(context); });
}

}  // namespace flopsmith::opencl
