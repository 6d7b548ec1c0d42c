#include "bench/peers/support.hpp"

#ifdef VIENNACL_WITH_OPENCL

#include <fmt/format.h>

#include <algorithm>
#include <map>

#define CL_TARGET_OPENCL_VERSION 120
#include <viennacl/linalg/matrix_operations.hpp>
#include <viennacl/matrix.hpp>
#include <viennacl/matrix_proxy.hpp>
#include <viennacl/version.hpp>

namespace flopsmith {
namespace {

// ViennaCL multiplies the old C by beta even when that is 0, so a NaN there would survive.
constexpr const char* clear_source = R"(
__kernel void clear(__global uint* c, int rows, int words_an_element) {
  if (get_global_id(0) >= rows) return;
  c += (get_global_id(1) * rows + get_global_id(0)) * words_an_element;
  for (int word = 0; word < words_an_element; ++word) c[word] = 0;
})";

/// ViennaCL throws standard exceptions of its own.
template <class Calls>
decltype(auto) checked(Calls&& calls) {
  try {
    return calls();
  } catch (const DeviceError&) {
    throw;
  } catch (const std::exception& error) {
    throw DeviceError(error.what());
  }
}

/// Never destroyed, for two reasons: ViennaCL's static kernel tables refer to it, and at exit its driver may
/// be gone. That also rules out ViennaCL's own list of contexts.
viennacl::ocl::context& context_of(cl_command_queue queue) {
  static auto& contexts = *new std::map<cl_command_queue, viennacl::ocl::context>;
  const auto [entry, is_new] = contexts.try_emplace(queue);
  viennacl::ocl::context& context = entry->second;
  if (is_new) {
    cl_context native = nullptr;
    VIENNACL_ERR_CHECK(clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &native, nullptr));
    context.init(native);
    context.add_queue(context.current_device().id(), queue);
  }
  return context;
}

template <class Real>
auto wrap(Buffer& buffer, int rows, int columns, viennacl::ocl::context& context) {
  const bool row_major = false;
  return std::make_shared<viennacl::matrix_base<Real>>(static_cast<cl_mem>(buffer.native()), rows, columns,
                                                       row_major, viennacl::context(context));
}

class Viennacl final : public Peer {
 public:
  explicit Viennacl(Device& device)
      : context_(context_of(static_cast<cl_command_queue>(device.native_queue()))),
        clear_(device.build({clear_source})) {}

  /// Release 1.7.1 calls itself 1.7.0, so the last number is left out.
  [[nodiscard]] std::string version() const override {
    return fmt::format("ViennaCL {}.{}, C cleared first when beta is 0", VIENNACL_MAJOR_VERSION,
                       VIENNACL_MINOR_VERSION);
  }

  Enqueue bind(const gemm::Problem& problem, Buffer& a, Buffer& b, Buffer& c) override {
    const BlasSizes size(problem);
    const Enqueue clear = problem.beta == 0 ? bind_clear(size, problem.type, c) : [] {};
    return with_host_type(problem.type, [&]<class Real>(Real) -> Enqueue {
      return [clear, problem, a = wrap<Real>(a, size.lda, problem.transpose_a ? size.m : size.k, context_),
              b = wrap<Real>(b, size.ldb, problem.transpose_b ? size.k : size.n, context_),
              c = wrap<Real>(c, size.m, size.n, context_)] {
        clear();
        checked([&] {
          viennacl::linalg::opencl::prod_impl(*a, problem.transpose_a, *b, problem.transpose_b, *c,
                                              static_cast<Real>(problem.alpha),
                                              static_cast<Real>(problem.beta));
        });
      };
    });
  }

 private:
  Enqueue bind_clear(const BlasSizes& size, Scalar type, Buffer& c) {
    Launch launch{.entry = "clear",
                  .arguments = {BufferSlot{0}, size.m, static_cast<int>(size_of(type) / 4)}};
    const std::size_t block = std::min<std::size_t>(256, clear_->max_block_size(launch));
    launch.block_size[0] = block;
    launch.blocks = {(static_cast<std::size_t>(size.m) + block - 1) / block, static_cast<std::size_t>(size.n),
                     1};
    return clear_->bind(launch, std::array{&c});
  }

  viennacl::ocl::context& context_;
  std::unique_ptr<Program> clear_;
};

}  // namespace

std::unique_ptr<Peer> open_viennacl(Device& device) {
  return checked([&] { return std::make_unique<Viennacl>(device); });
}

}  // namespace flopsmith

#else

std::unique_ptr<flopsmith::Peer> flopsmith::open_viennacl(Device&) {
  throw PeerMissing("this build has no ViennaCL: install libviennacl-dev, then configure and build again");
}

#endif
