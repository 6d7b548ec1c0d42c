#include "kernels/translate/translate.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <iterator>
#include <map>

#include "tests/bench/devices.hpp"

namespace flopsmith {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr ComputeCapability hopper{9, 0};

std::string text_of(const std::string& name) {
  std::ifstream file(FLOPSMITH_SOURCE_DIR "/tests/bench/translate/" + name + ".cl");
  return {std::istreambuf_iterator<char>(file), {}};
}

/// The parameter names a file in tests/bench/translate/.
class Translated : public testing::TestWithParam<std::string> {
 protected:
  static std::string source() { return text_of(GetParam()); }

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
                         testing::Values("scalars", "vectors", "math", "half", "local_memory", "macros",
                                         "components", "c99", "shared_memory"),
                         [](const auto& test) { return test.param; });

/// A file of tests/bench/translate/built_ins/, for one type. frame.cl there describes them.
struct BuiltIns {
  std::string file;
  std::string type;
  int width = 1;
};

class TranslatedBuiltIns : public testing::TestWithParam<BuiltIns> {
 protected:
  static constexpr std::size_t items = 1024;
  static constexpr std::int32_t results = 96;

  struct Result {
    std::int32_t line, bytes;
    double tolerance;
    std::array<std::int64_t, 4> lanes;
  };

  static std::string source() {
    const auto& [file, type, width] = GetParam();
    const std::string integer = type == "float"    ? "int"
                                : type == "double" ? "long"
                                                   : type.substr(type[0] == 'u' ? 1 : 0);
    const std::map<std::string, int> bytes{{"char", 1}, {"short", 2}, {"int", 4}, {"long", 8}};
    return fmt::format(
        "#define T {0}\n#define S {1}\n#define U u{1}\n#define BYTES {2}\n#define W {3}\n{4}#line 1\n{5}",
        type, integer, bytes.at(integer), width, text_of("built_ins/frame"), text_of("built_ins/" + file));
  }

  static std::vector<Result> run_on(Device& device) {
    const auto out = upload(device, std::vector<Result>(items * results));
    const auto program = device.build({source()});
    const std::array buffers{out.get()};
    device.time(program->bind({"test", {items / 32, 1, 1}, {32, 1, 1}, {BufferSlot{0}, results}}, buffers));
    return download<Result>(*out, items * results);
  }

  /// How a lane differs, or nothing. A result may be rounded as coarsely as the least normal number.
  static std::string difference(std::int64_t got, std::int64_t expected, double tolerance) {
    if (got == expected) return "";
    if (tolerance < 0) return fmt::format("{} for {}", got, expected);
    const auto a = std::bit_cast<double>(got);
    const auto b = std::bit_cast<double>(expected);
    const double least = GetParam().type == "float" ? FLT_MIN : DBL_MIN;
    const bool near =
        tolerance > 0 && std::isfinite(b) && std::abs(a - b) <= tolerance * std::max(std::abs(b), least);
    return near || (std::isnan(a) && std::isnan(b)) ? "" : fmt::format("{} for {}", a, b);
  }
};

TEST_P(TranslatedBuiltIns, CompileToACubin) {
  SKIP_WITHOUT_NVRTC();
  EXPECT_THAT(compile_cubin(translate_to_cuda(source()), hopper), testing::StartsWith("\177ELF"));
}

TEST_P(TranslatedBuiltIns, GpuAgreesWithOpenClAtTheEdges) {
  const auto devices = gpus_of(Runtime::cuda);
  if (devices.empty()) GTEST_SKIP() << "no CUDA device";
  const auto expected = run_on(opencl_cpu());
  ASSERT_NE(expected[0].line, 0);
  const auto got = run_on(*devices[0]);
  std::map<int, std::string> first_by_line;
  for (std::size_t i = 0; i < got.size(); ++i) {
    ASSERT_EQ(got[i].line, expected[i].line);
    ASSERT_EQ(got[i].bytes, expected[i].bytes) << "the size of the result in line " << got[i].line;
    for (std::size_t lane = 0; lane < got[i].lanes.size(); ++lane) {
      const std::string text =
          difference(got[i].lanes.at(lane), expected[i].lanes.at(lane), got[i].tolerance);
      if (!text.empty())
        first_by_line.emplace(got[i].line,
                              fmt::format("{} in lane {} of work-item {}", text, lane, i / results));
    }
  }
  for (const auto& [line, text] : first_by_line) ADD_FAILURE() << "line " << line << ": " << text;
}

INSTANTIATE_TEST_SUITE_P(Kernels, TranslatedBuiltIns,
                         testing::ValuesIn(std::vector<BuiltIns>{{"integer", "char"},
                                                                 {"integer", "uchar", 3},
                                                                 {"integer", "short", 2},
                                                                 {"integer", "ushort"},
                                                                 {"integer", "int"},
                                                                 {"integer", "uint", 4},
                                                                 {"integer", "long", 4},
                                                                 {"integer", "ulong"},
                                                                 {"math", "float", 2},
                                                                 {"math", "double"},
                                                                 {"common", "float"},
                                                                 {"common", "float", 3},
                                                                 {"common", "double", 4},
                                                                 {"conversions", "float"},
                                                                 {"conversions", "double", 2},
                                                                 {"conversions", "int"},
                                                                 {"conversions", "long"},
                                                                 {"conversions", "ulong", 3}}),
                         [](const auto& test) {
                           return fmt::format("{}_{}{}", test.param.file, test.param.type, test.param.width);
                         });

TEST(TranslatedErrors, CompilerRefusesWhatTokensCannotShowAtTheUsersLine) {
  SKIP_WITHOUT_NVRTC();
  for (const std::string statement : {
           "*p = (float4)(p->xy, 1.0f);",
           "(*p).x = as_float(1.0);",
           "(*p).xy = *p;",
           "atomic_inc(p);",
           "undeclared();",
       }) {
    const Translation translation = translate_to_cuda(
        "#define A \\\r\n 1\r\nint f(int);\r\nkernel void k(global float4* p) {\r\n" + statement + "}");
    EXPECT_THAT([&] { compile_cubin(translation, hopper); },
                ThrowsMessage<DeviceError>(
                    testing::AnyOf(HasSubstr("source.cl(5)"), HasSubstr("line 5 of source.cl"))))
        << statement;
  }
}

TEST(TranslatedErrors, CompilerNamesTheFileOfALineDirective) {
  SKIP_WITHOUT_NVRTC();
  for (const std::string space : {"private", "local"}) {  // The second has its macros expanded.
    const Translation translation = translate_to_cuda(
        "#define SPACE " + space + "\n#line 1 \"own.cl\"\nkernel void k() {\nSPACE int a;\nundeclared(); }");
    EXPECT_THAT([&] { compile_cubin(translation, hopper); },
                ThrowsMessage<DeviceError>(HasSubstr("own.cl(3)")));
  }
}

}  // namespace
}  // namespace flopsmith
