#include <fmt/format.h>

#include "bench/peers/support.hpp"
#include "bench/runtime/shared_library.hpp"

namespace flopsmith {
namespace {

constexpr std::string_view file_stem = "libclblast.so.";

void check(int status, const char* name) {
  if (status != 0) throw DeviceError(fmt::format("{}: status {}", name, status));
}

class Clblast final : public Peer {
 public:
  Clblast(SharedLibrary library, Device& device)
      : library_(library), device_(device), clear_cache_(library.function<int()>("CLBlastClearCache")) {}

  // Otherwise CLBlast releases its programs at exit, when their driver may be gone.
  ~Clblast() override { clear_cache_(); }

  /// CLBlast has no call for its version, but its file is named after it.
  [[nodiscard]] std::string version() const override {
    const std::string file = library_.file().filename();
    return fmt::format("CLBlast {}{}", file.starts_with(file_stem) ? file.substr(file_stem.size()) : "1",
                       variables_in_force({"CLBLAST_BUILD_OPTIONS="}));
  }

  Enqueue bind(const gemm::Problem& problem, Buffer& a, Buffer& b, Buffer& c) override {
    const Shape shape(problem);
    const bool single = problem.type == Scalar::float32;
    const std::shared_ptr<Buffer> temporary =
        allocate_temporary(shape, single ? "CLBlastSGemmTempBufferSize" : "CLBlastDGemmTempBufferSize");
    const char* name = single ? "CLBlastSgemmWithTempBuffer" : "CLBlastDgemmWithTempBuffer";
    return with_host_type(problem.type, [&]<class Real>(Real) -> Enqueue {
      using Gemm = int(int layout, int transpose_a, int transpose_b, Size m, Size n, Size k, Real alpha,
                       void* a, Size a_offset, Size lda, void* b, Size b_offset, Size ldb, Real beta, void* c,
                       Size c_offset, Size ldc, void** queue, void** event, void* temporary);
      return [this, name, gemm = library_.function<Gemm>(name), shape, temporary,
              alpha = static_cast<Real>(problem.alpha), beta = static_cast<Real>(problem.beta),
              a = a.native(), b = b.native(), c = c.native()] {
        void* queue = device_.native_queue();
        check(gemm(cblas_column_major, shape.transpose_a, shape.transpose_b, shape.m, shape.n, shape.k, alpha,
                   a, 0, shape.lda, b, 0, shape.ldb, beta, c, 0, shape.m, &queue, nullptr,
                   temporary ? temporary->native() : nullptr),
              name);
      };
    });
  }

 private:
  using Size = std::size_t;

  struct Shape {
    explicit Shape(const gemm::Problem& problem)
        : transpose_a(cblas_transpose(problem.transpose_a)),
          transpose_b(cblas_transpose(problem.transpose_b)),
          m(static_cast<Size>(problem.m)),
          n(static_cast<Size>(problem.n)),
          k(static_cast<Size>(problem.k)),
          lda(static_cast<Size>(problem.lda())),
          ldb(static_cast<Size>(problem.ldb())) {}
    int transpose_a, transpose_b;
    Size m, n, k, lda, ldb;
  };

  /// Where CLBlast pads and transposes. Given none, it would allocate one in every timed call.
  std::unique_ptr<Buffer> allocate_temporary(const Shape& shape, const char* name) {
    using Query = int(int layout, int transpose_a, int transpose_b, Size m, Size n, Size k, Size a_offset,
                      Size lda, Size b_offset, Size ldb, Size c_offset, Size ldc, void** queue, Size* bytes);
    void* queue = device_.native_queue();
    Size bytes = 0;
    check(library_.function<Query>(name)(cblas_column_major, shape.transpose_a, shape.transpose_b, shape.m,
                                         shape.n, shape.k, 0, shape.lda, 0, shape.ldb, 0, shape.m, &queue,
                                         &bytes),
          name);
    return bytes == 0 ? nullptr : device_.allocate(bytes);
  }

  SharedLibrary library_;
  Device& device_;
  int (*clear_cache_)();
};

}  // namespace

std::unique_ptr<Peer> open_clblast(Device& device) {
  const auto library = SharedLibrary::open("libclblast.so.1");
  if (!library) throw PeerMissing("CLBlast (libclblast.so.1) was not found: install libclblast1");
  return std::make_unique<Clblast>(*library, device);
}

}  // namespace flopsmith
