#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "bench/memory/audit.hpp"
#include "bench/memory/shapes.hpp"

namespace flopsmith::memory {

/// A program, and its device as the program's kernels see it: they may take smaller blocks than the device.
struct Fitted {
  DeviceInfo info;
  std::unique_ptr<Program> program;

  Fitted(Device& device, const std::function<Source(const DeviceInfo&)>& source_for,
         std::span<const char* const> entries);
};

/// The streaming kernels, built for one device. Sizes are whole tiles.
class Streamer {
 public:
  /// `alive` is called between launches.
  Streamer(Device& device, std::function<void()> alive, Access (*access_of)(const DeviceInfo&) = access_for);

  [[nodiscard]] const DeviceInfo& info() const { return fitted_.info; }
  /// In a grid that fills the device once.
  [[nodiscard]] Route plain_route(std::int64_t bytes) const;
  [[nodiscard]] Audited bind(const Launch& launch, std::vector<Buffer*> buffers);

  [[nodiscard]] std::unique_ptr<Buffer> allocate(std::int64_t bytes);
  /// A new buffer that holds the pattern.
  [[nodiscard]] std::unique_ptr<Buffer> filled(std::int64_t bytes, Pattern pattern);
  void fill(Buffer& buffer, std::int64_t bytes, Pattern pattern);
  /// Compares every word with the data pattern.
  [[nodiscard]] bool holds_data(Buffer& buffer, std::int64_t bytes);

  /// Races the ways to make one pass over `bytes`, unchecked.
  Route fastest(std::int64_t bytes, const std::function<Launch(const Route&)>& launch,
                const std::vector<Buffer*>& buffers);

 private:
  Device& device_;
  std::function<void()> alive_;
  Fitted fitted_;
  Access access_;
};

/// For searching: the seconds of a run, from the faster of two batches.
double trial_seconds(const Subject& subject, std::int64_t runs = 1);

/// How many repeats make a run of about `seconds`, from 1 to `most`. No trial is much longer than that.
std::int64_t repeats_for(double seconds, std::int64_t most,
                         const std::function<double(std::int64_t)>& seconds_of);

}  // namespace flopsmith::memory
