#include <fmt/format.h>

#include <algorithm>
#include <boost/align/aligned_alloc.hpp>
#include <chrono>
#include <utility>

#include "bench/runtime/back_ends.hpp"
#include "bench/runtime/checks.hpp"
#include "bench/runtime/host/processor.hpp"

namespace flopsmith {
namespace {

class HostBuffer final : public Buffer {
 public:
  explicit HostBuffer(std::size_t size)
      : memory_(boost::alignment::aligned_alloc(page_bytes, std::max<std::size_t>(size, 1)),
                boost::alignment::aligned_free),
        size_(size) {
    if (!memory_) throw DeviceError(fmt::format("the host has no memory for a buffer of {} bytes", size));
  }

  void write(std::size_t offset, std::span<const std::byte> bytes) override {
    std::ranges::copy(bytes, part(offset, bytes.size()).begin());
  }

  void read(std::size_t offset, std::span<std::byte> bytes) override {
    std::ranges::copy(part(offset, bytes.size()), bytes.begin());
  }

  void* native() override { return memory_.get(); }

 private:
  static constexpr std::size_t page_bytes = 4096;

  std::span<std::byte> part(std::size_t offset, std::size_t bytes) {
    check_copy(offset, bytes, size_);
    return {static_cast<std::byte*>(memory_.get()) + offset, bytes};
  }

  std::unique_ptr<void, void (*)(void*)> memory_;
  std::size_t size_;
};

/// It has no queue: work is done by the time that its `Enqueue` returns.
class HostDevice final : public Device {
 public:
  explicit HostDevice(DeviceInfo info) : info_(std::move(info)) {}

  [[nodiscard]] const DeviceInfo& info() const override { return info_; }

  std::unique_ptr<Buffer> allocate(std::size_t bytes) override {
    check_allocation(info_, bytes);
    return std::make_unique<HostBuffer>(bytes);
  }

  std::unique_ptr<Program> build(const Source&) override {
    throw DeviceError("the host runtime runs native libraries, not kernels");
  }

  std::optional<double> time(const Enqueue& work) override {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

  void* native_queue() override { return nullptr; }

 private:
  DeviceInfo info_;
};

}  // namespace

Inventory discover_host() { return {.devices = {this_processor()}}; }

std::unique_ptr<Device> open_host(const DeviceInfo& device) { return std::make_unique<HostDevice>(device); }

}  // namespace flopsmith
