#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/job.hpp"

// Kernels that reset and check buffers on the device. Each buffer is a multiple of 4096 bytes.
namespace flopsmith::own {

/// What a comparison leaves. It starts as zeros.
struct Mark {
  std::uint32_t ran = 0;
  std::uint32_t differs = 0;
  [[nodiscard]] bool says_equal() const { return ran == 1 && differs == 0; }
};

Source copies_source();

/// Copies buffer 1 to buffer 0.
Launch restore_launch(std::size_t bytes, std::size_t largest_block);

/// Compares buffers 0 and 1, and sets one of the marks in buffer 2.
Launch compare_launch(std::size_t bytes, std::size_t largest_block, std::size_t mark);

}  // namespace flopsmith::own
