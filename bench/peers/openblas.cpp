#include <fmt/format.h>

#include "bench/peers/support.hpp"
#include "bench/runtime/shared_library.hpp"

namespace flopsmith {
namespace {

class Openblas final : public Peer {
 public:
  explicit Openblas(SharedLibrary library) : library_(library) {}

  [[nodiscard]] std::string version() const override {
    // Such as "OpenBLAS 0.3.21 NO_LAPACKE DYNAMIC_ARCH".
    const std::string_view config = library_.function<const char*()>("openblas_get_config")();
    const int threads = library_.function<int()>("openblas_get_num_threads")();
    return fmt::format("{}, core {}, {} thread{}{}", config.substr(0, config.find(' ', config.find(' ') + 1)),
                       library_.function<const char*()>("openblas_get_corename")(), threads,
                       threads == 1 ? "" : "s", variables_in_force({"OPENBLAS_CORETYPE="}));
  }

  Enqueue bind(const gemm::Problem& problem, Buffer& a, Buffer& b, Buffer& c) override {
    return with_host_type(problem.type, [&]<class Real>(Real) -> Enqueue {
      using Gemm = void(int layout, int transpose_a, int transpose_b, int m, int n, int k, Real alpha,
                        const void* a, int lda, const void* b, int ldb, Real beta, void* c, int ldc);
      auto* gemm = library_.function<Gemm>(fmt::format("cblas_{}gemm", blas_letter(problem.type)).c_str());
      return [gemm, problem, size = BlasSizes(problem), a = a.native(), b = b.native(), c = c.native()] {
        gemm(cblas_column_major, cblas_transpose(problem.transpose_a), cblas_transpose(problem.transpose_b),
             size.m, size.n, size.k, static_cast<Real>(problem.alpha), a, size.lda, b, size.ldb,
             static_cast<Real>(problem.beta), c, size.ldc);
      };
    });
  }

 private:
  SharedLibrary library_;
};

}  // namespace

std::unique_ptr<Peer> open_openblas(Device&) {
  const auto library = SharedLibrary::open("libopenblas.so.0");
  if (!library) throw PeerMissing("OpenBLAS (libopenblas.so.0) was not found: install libopenblas0");
  return std::make_unique<Openblas>(*library);
}

}  // namespace flopsmith
