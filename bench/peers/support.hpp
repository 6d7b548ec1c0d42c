#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

#include "bench/peers/peer.hpp"

namespace flopsmith {

std::unique_ptr<Peer> open_cublas(Device& device);
std::unique_ptr<Peer> open_clblast(Device& device);
std::unique_ptr<Peer> open_openblas(Device& device);
std::unique_ptr<Peer> open_viennacl(Device& device);

/// Such as ", NAME=1" for each environment variable whose name starts with one of the prefixes.
std::string variables_in_force(std::initializer_list<std::string_view> prefixes);

/// A problem's sizes as the `int` that BLAS takes. Throws DeviceError if one does not fit.
struct BlasSizes {
  explicit BlasSizes(const gemm::Problem& problem);
  int m, n, k, lda, ldb, ldc;
};

// The values of CBLAS's enums, which CLBlast shares.
constexpr int cblas_column_major = 102;
constexpr int cblas_transpose(bool transposed) { return transposed ? 112 : 111; }

/// The letter that BLAS puts before "gemm".
constexpr char blas_letter(Scalar type) { return type == Scalar::float32 ? 's' : 'd'; }

}  // namespace flopsmith
