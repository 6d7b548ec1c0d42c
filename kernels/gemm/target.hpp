#pragma once

#include <cstdint>

namespace flopsmith::gemm {

/// What the generator needs to know of a device. The defaults describe no device in particular.
struct Target {
  int compute_units = 0;  ///< 0 when unknown.
  std::int64_t max_work_group = 1024;
  std::int64_t local_memory_bytes = 1 << 20;
  int vector_bytes = 32;
  int registers_per_item = 255;
  int registers_per_unit = 1 << 16;
  bool inline_async_copies = false;  ///< Its OpenCL compiler takes `cp.async` as inline PTX.
  bool fixed_shape = true;           ///< The source may build in the problem's strides.
};

}  // namespace flopsmith::gemm
