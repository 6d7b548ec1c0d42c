#pragma once

#include <optional>
#include <string>

#include "bench/memory/streamer.hpp"

namespace flopsmith::memory {

/// The device's fastest copy of the data pattern into a new buffer, ready to be timed.
struct Copy {
  std::unique_ptr<Buffer> to;
  Route route;
  Audited launch;

  Copy(Streamer& streamer, Buffer& from, std::int64_t bytes);

  /// What was wrong with the runs so far.
  [[nodiscard]] std::optional<std::string> fault(Streamer& streamer);
};

}  // namespace flopsmith::memory
