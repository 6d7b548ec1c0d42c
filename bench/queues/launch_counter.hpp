#pragma once

#include <cstdint>
#include <memory>

#include "bench/runtime/device.hpp"

namespace flopsmith::queues {

/// The buffer of `counting_job`.
class LaunchCounter {
 public:
  explicit LaunchCounter(Device& device);
  [[nodiscard]] Buffer& buffer() { return *buffer_; }
  /// Throws WrongOutput unless that many launches have run.
  void expect(std::uint32_t launches);

 private:
  std::unique_ptr<Buffer> buffer_;
};

}  // namespace flopsmith::queues
