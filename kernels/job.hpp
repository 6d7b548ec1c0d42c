#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace flopsmith {

/// OpenCL C text that may hold several kernels.
struct Source {
  std::string text;
  /// Registers a work-item, or 0 for no cap. It stands in for the second launch bound on NVIDIA's OpenCL.
  int max_registers = 0;
};

/// A global buffer, by its position among the buffers that the job is bound to.
struct BufferSlot {
  std::size_t index = 0;
};

/// The size of a `__local` pointer argument.
struct LocalBytes {
  std::size_t bytes = 0;
};

using Argument = std::variant<BufferSlot, LocalBytes, std::int32_t, float, double>;
using Extent = std::array<std::size_t, 3>;

struct Launch {
  std::string entry;
  Extent blocks{1, 1, 1};
  Extent block_size{1, 1, 1};
  std::vector<Argument> arguments;
};

/// Everything that one result takes. Its launches run in order, and all of them are timed.
struct Job {
  Source source;
  std::vector<Launch> launches;
};

}  // namespace flopsmith
