#include <fmt/format.h>

#include "bench/peers/support.hpp"
#include "bench/runtime/shared_library.hpp"

namespace flopsmith {
namespace {

/// The calls are declared here so that this builds with no toolkit. A new handle is in the default math mode,
/// which keeps full precision.
class Cublas final : public Peer {
 public:
  Cublas(SharedLibrary library, Device& device)
      : library_(library),
        device_(device),
        workspace_(device.allocate(workspace_bytes())),
        handle_(nullptr, library.function<int(void*)>("cublasDestroy_v2")) {
    device_.make_current();
    void* handle = nullptr;
    call("cublasCreate_v2", &handle);
    handle_.reset(handle);
    // In this order: setting the stream discards the workspace.
    call("cublasSetStream_v2", handle, device.native_queue());
    call("cublasSetWorkspace_v2", handle, workspace_->native(), workspace_bytes());
  }

  [[nodiscard]] std::string version() const override {
    const auto part = [this](int property) {
      int number = 0;
      call("cublasGetProperty", property, &number);
      return number;
    };
    return fmt::format("cuBLAS {}.{}.{}{}", part(0), part(1), part(2),
                       variables_in_force({"NVIDIA_TF32_OVERRIDE=", "CUBLAS_EMULAT", "CUBLAS_FIXEDPOINT_"}));
  }

  Enqueue bind(const gemm::Problem& problem, Buffer& a, Buffer& b, Buffer& c) override {
    if (is_narrow(problem.type)) return bind_narrow(problem, a, b, c);
    const char* name = problem.type == Scalar::float32 ? "cublasSgemm_v2" : "cublasDgemm_v2";
    return with_host_type(problem.type, [&]<class Real>(Real) -> Enqueue {
      using Gemm = int(void* handle, int transpose_a, int transpose_b, int m, int n, int k, const Real* alpha,
                       const void* a, int lda, const void* b, int ldb, const Real* beta, void* c, int ldc);
      return [this, name, gemm = library_.function<Gemm>(name), problem, size = BlasSizes(problem),
              a = a.native(), b = b.native(), c = c.native()] {
        const auto alpha = static_cast<Real>(problem.alpha);
        const auto beta = static_cast<Real>(problem.beta);
        device_.make_current();
        check(gemm(handle_.get(), problem.transpose_a ? 1 : 0, problem.transpose_b ? 1 : 0, size.m, size.n,
                   size.k, &alpha, a, size.lda, b, size.ldb, &beta, c, size.ldc),
              name);
      };
    });
  }

 private:
  Enqueue bind_narrow(const gemm::Problem& problem, Buffer& a, Buffer& b, Buffer& c) {
    enum DataType : int { r_32f = 0, r_16f = 2, r_16bf = 14 };
    enum ComputeType : int { compute_32f = 68, compute_32f_fast_tf32 = 77 };
    using Gemm = int(void* handle, int transpose_a, int transpose_b, int m, int n, int k, const float* alpha,
                     const void* a, DataType, int lda, const void* b, DataType, int ldb, const float* beta,
                     void* c, DataType, int ldc, ComputeType, int algorithm);
    constexpr int default_algorithm = -1;
    constexpr const char* name = "cublasGemmEx";
    const bool tf32 = problem.type == Scalar::tf32;
    const DataType two_bytes = problem.type == Scalar::half ? r_16f : r_16bf;
    return [this, gemm = library_.function<Gemm>(name), problem, size = BlasSizes(problem),
            input = tf32 ? r_32f : two_bytes, compute = tf32 ? compute_32f_fast_tf32 : compute_32f,
            a = a.native(), b = b.native(), c = c.native()] {
      const auto alpha = static_cast<float>(problem.alpha);
      const auto beta = static_cast<float>(problem.beta);
      device_.make_current();
      check(gemm(handle_.get(), problem.transpose_a ? 1 : 0, problem.transpose_b ? 1 : 0, size.m, size.n,
                 size.k, &alpha, a, input, size.lda, b, input, size.ldb, &beta, c, r_32f, size.ldc, compute,
                 default_algorithm),
            name);
    };
  }

  /// What NVIDIA advises.
  [[nodiscard]] std::size_t workspace_bytes() const {
    return device_.info().compute_capability >= ComputeCapability{9, 0} ? 32 << 20 : 4 << 20;
  }

  void check(int status, const char* name) const {
    if (status == 0) return;
    const char* reason = library_.function<const char*(int)>("cublasGetStatusString")(status);
    throw DeviceError(fmt::format("{}: {} ({})", name, reason, status));
  }

  template <class... Arguments>
  void call(const char* name, Arguments... arguments) const {
    check(library_.function<int(Arguments...)>(name)(arguments...), name);
  }

  SharedLibrary library_;
  Device& device_;
  std::unique_ptr<Buffer> workspace_;
  std::unique_ptr<void, int (*)(void*)> handle_;
};

}  // namespace

std::unique_ptr<Peer> open_cublas(Device& device) {
  const bool served_by_13 = device.info().compute_capability >= ComputeCapability{7, 5};
  for (const int version : SharedLibrary::cuda_toolkit_versions()) {
    if (version == 13 && !served_by_13) continue;
    const auto library = SharedLibrary::open_from_cuda_toolkit(fmt::format("libcublas.so.{}", version));
    if (library) return std::make_unique<Cublas>(*library, device);
  }
  throw PeerMissing(
      fmt::format("cuBLAS was not found: install that of CUDA {} from a toolkit, conda or pip, or name its "
                  "prefix in CUDA_HOME",
                  served_by_13 ? "13 or 12" : "12"));
}

}  // namespace flopsmith
