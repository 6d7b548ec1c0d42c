#include "bench/runtime/cuda/tensor_map.hpp"

#include <cudaTypedefs.h>
#include <fmt/core.h>

#include <array>

#include "bench/runtime/cuda/stream.hpp"
#include "bench/runtime/device.hpp"

namespace flopsmith::cuda {
namespace {

/// The runtime has no such call, and the driver's library is not linked.
PFN_cuTensorMapEncodeTiled_v12000 find_encoder() {
  void* function = nullptr;
  check(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &function, 12000, cudaEnableDefault),
        "cudaGetDriverEntryPointByVersion");
  if (function == nullptr) throw DeviceError("the driver has no cuTensorMapEncodeTiled");
  return reinterpret_cast<PFN_cuTensorMapEncodeTiled_v12000>(function);
}

CUtensorMapSwizzle swizzle_over(std::size_t bytes) {
  if (bytes == 32) return CU_TENSOR_MAP_SWIZZLE_32B;
  return bytes == 64 ? CU_TENSOR_MAP_SWIZZLE_64B : CU_TENSOR_MAP_SWIZZLE_128B;
}

}  // namespace

CUtensorMap encode(const TensorMap& map, void* buffer) {
  static const auto encoder = find_encoder();
  const std::array<cuuint64_t, 2> sizes{map.length, map.lines};
  const cuuint64_t stride = map.leading_dimension * map.element_bytes;
  const std::array box{static_cast<cuuint32_t>(map.box_length), static_cast<cuuint32_t>(map.box_lines)};
  const std::array<cuuint32_t, 2> element_steps{1, 1};
  CUtensorMap encoded{};
  const CUresult status = encoder(
      &encoded, map.element_bytes == 2 ? CU_TENSOR_MAP_DATA_TYPE_UINT16 : CU_TENSOR_MAP_DATA_TYPE_UINT32, 2,
      static_cast<std::byte*>(buffer) + map.offset, sizes.data(), &stride, box.data(), element_steps.data(),
      CU_TENSOR_MAP_INTERLEAVE_NONE, swizzle_over(box[0] * map.element_bytes),
      CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  if (status == CUDA_SUCCESS) return encoded;
  throw DeviceError(fmt::format(
      "cuTensorMapEncodeTiled: error {} for {} lines of {} elements, {} bytes apart, in boxes of {}x{}",
      static_cast<int>(status), map.lines, map.length, stride, box[0], box[1]));
}

}  // namespace flopsmith::cuda
