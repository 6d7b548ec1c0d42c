#include "bench/runtime/cuda/queue.hpp"

#include "bench/runtime/cuda/program.hpp"

namespace flopsmith::cuda {
namespace {

class CudaQueue final : public Queue {
 public:
  explicit CudaQueue(int device) : stream_(device) {}
  ~CudaQueue() override { cudaStreamSynchronize(stream_.get()); }

  PinnedMemory pin(std::size_t bytes) override {
    stream_.make_current();
    void* memory = nullptr;
    check(cudaMallocHost(&memory, bytes), "cudaMallocHost");
    return {static_cast<std::byte*>(memory), cudaFreeHost};
  }

  Enqueue bind(Program& program, const Launch& launch, std::span<Buffer* const> buffers) override {
    return bind_onto(stream_, program, launch, buffers);
  }

  void write(Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes) override {
    copy(static_cast<std::byte*>(buffer.native()) + offset, bytes.data(), bytes.size(),
         cudaMemcpyHostToDevice);
  }

  void read(Buffer& buffer, std::size_t offset, std::span<std::byte> bytes) override {
    copy(bytes.data(), static_cast<std::byte*>(buffer.native()) + offset, bytes.size(),
         cudaMemcpyDeviceToHost);
  }

  /// On Linux the driver holds nothing back.
  void flush() override {}
  void finish() override { stream_.finish(); }

 private:
  void copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind direction) const {
    stream_.make_current();
    check(cudaMemcpyAsync(to, from, bytes, direction, stream_.get()), "cudaMemcpyAsync");
  }

  Stream stream_;
};

}  // namespace

std::unique_ptr<Queue> create_queue(int device) { return std::make_unique<CudaQueue>(device); }

}  // namespace flopsmith::cuda
