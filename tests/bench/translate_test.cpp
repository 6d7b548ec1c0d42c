#include "kernels/translate/translate.hpp"

#include <gmock/gmock.h>

#include <cstdint>
#include <fstream>
#include <iterator>

#include "tests/bench/devices.hpp"

namespace flopsmith {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr ComputeCapability hopper{9, 0};

/// The parameter names a file in tests/bench/translate/.
class Translated : public testing::TestWithParam<std::string> {
 protected:
  static std::string source() {
    std::ifstream file(FLOPSMITH_SOURCE_DIR "/tests/bench/translate/" + GetParam() + ".cl");
    return {std::istreambuf_iterator<char>(file), {}};
  }

  static std::vector<std::uint32_t> run_on(Device& device) {
    std::vector<float> values(1024);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(i * 37 % 61) / 4 - 7;
    const std::vector<std::uint32_t> zeros(std::size_t{128} * 64);
    const auto in = upload(device, values);
    const auto out = upload(device, zeros);

    Launch launch{"test", {2, 2, 1}, {8, 4, 1}, {BufferSlot{0}, BufferSlot{1}}};
    if (GetParam() == "local_memory") launch.arguments.resize(4, LocalBytes{32 * sizeof(float)});
    const auto program = device.build({source()});
    const std::array buffers{in.get(), out.get()};
    device.time(program->bind(launch, buffers));
    auto words = download<std::uint32_t>(*out, zeros.size());
    EXPECT_NE(words, zeros) << device.info().name;
    return words;
  }
};

TEST_P(Translated, CompilesToACubin) {
  SKIP_WITHOUT_NVRTC();
  EXPECT_THAT(compile_cubin(translate_to_cuda(source()), hopper), testing::StartsWith("\177ELF"));
}

// Two runs that differ could not serve as the reference below.
TEST_P(Translated, OriginalRepeatsOnOpenCl) { EXPECT_EQ(run_on(opencl_cpu()), run_on(opencl_cpu())); }

TEST_P(Translated, GpuGivesTheBytesOfOpenCl) {
  const auto devices = gpus_of(Runtime::cuda);
  if (devices.empty()) GTEST_SKIP() << "no CUDA device";
  const auto expected = run_on(opencl_cpu());
  for (Device* device : devices) {
    const auto words = run_on(*device);
    for (std::size_t i = 0; i < words.size(); ++i) {
      ASSERT_EQ(words[i], expected[i]) << "word " << i % 64 << " of work-item " << i / 64;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Kernels, Translated,
                         testing::Values("scalars", "vectors", "math", "half", "local_memory"),
                         [](const auto& test) { return test.param; });

TEST(TranslatedErrors, CompilerRefusesWhatTokensCannotShowAtTheUsersLine) {
  SKIP_WITHOUT_NVRTC();
  for (const std::string statement : {
           "*p = *p > 0 ? *p : -*p;",
           "*p = (float4)(p->xy, 1.0f);",
           "(*p).x = as_float(1.0);",
           "++(*p).xy;",
           "(*p).x = (*p).lo.x;",  // `lo` is also a field.
           "undeclared();",
       }) {
    const Translation translation = translate_to_cuda(
        "#define A \\\r\n 1\r\nstruct S { int lo; };\r\nkernel void k(global float4* p) {\r\n" + statement +
        "}");
    EXPECT_THAT([&] { compile_cubin(translation, hopper); },
                ThrowsMessage<DeviceError>(
                    testing::AnyOf(HasSubstr("source.cl(5)"), HasSubstr("line 5 of source.cl"))))
        << statement;
  }
}

}  // namespace
}  // namespace flopsmith
