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

/// A matrix in a buffer, as Hopper's copy engine moves it to and from local memory: a box at a time, swizzled
/// over the box's length, which is 32, 64 or 128 bytes. The kernel takes it by value. CUDA only.
struct TensorMap {
  BufferSlot buffer;
  std::size_t offset = 0;         ///< In bytes.
  std::size_t element_bytes = 0;  ///< 2 or 4.
  std::size_t length = 0;         ///< Of a line, which is contiguous. This and the rest count elements.
  std::size_t lines = 0;
  std::size_t leading_dimension = 0;
  int box_length = 0;
  int box_lines = 0;
};

/// Any other value, as the kernel's parameter lays it out.
using ValueBytes = std::vector<std::byte>;

using Argument = std::variant<BufferSlot, LocalBytes, TensorMap, ValueBytes, std::int32_t, float, double>;
using Extent = std::array<std::size_t, 3>;

struct Launch {
  std::string entry;
  Extent blocks{1, 1, 1};
  Extent block_size{1, 1, 1};
  std::vector<Argument> arguments;
  /// The kernel itself waits for the work before it, with `griddepcontrol.wait`, so CUDA may start it sooner.
  bool starts_early = false;
};

/// Everything that one result takes. Its launches run in order, and all of them are timed.
struct Job {
  Source source;
  std::vector<Launch> launches;
};

}  // namespace flopsmith
