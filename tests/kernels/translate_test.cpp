#include "kernels/translate/translate.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <string>
#include <utility>
#include <vector>

namespace flopsmith {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using Cases = std::vector<std::pair<std::string, std::string>>;

/// The part of the output that stands for the source.
std::string program_of(const std::string& source) {
  const std::string cuda = translate_to_cuda(source).cuda;
  const auto start = cuda.find('\n', cuda.find("#line 1")) + 1;
  return cuda.substr(start, cuda.rfind("\n\n}  // namespace program") - start);
}

std::string error_of(const std::string& source) {
  try {
    translate_to_cuda(source);
    return "";
  } catch (const TranslationError& error) {
    return error.what();
  }
}

void expect_translations(const Cases& cases) {
  for (const auto& [opencl, cuda] : cases) EXPECT_EQ(program_of(opencl), cuda);
}

/// The cases are statements. An empty translation means that nothing changes.
void expect_statements(const Cases& cases) {
  for (const auto& [opencl, cuda] : cases) {
    EXPECT_EQ(program_of("{ " + opencl + " }"), "{ " + (cuda.empty() ? opencl : cuda) + " }");
  }
}

std::string repeated(const std::string& text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) result += text;
  return result;
}

TEST(Translate, MarksKernelsAndHelpers) {
  expect_translations({
      {"__kernel void k(__global const uint* restrict p) {}",
       R"(extern "C" __global__ void k(const uint* __restrict__ p) {})"},
      {"static inline float f(float x);", "__device__ static inline float f(float x);"},
      {"int* f(void) { g(); }", "__device__ int* f(void) { g(); }"},
      {"#define F(T) T f_##T(T a) { return a; }", "#define F(T) __device__ T f_##T(T a) { return a; }"},
      {"#define EACH for (;;) { g(); }", "#define EACH for (;;) { g(); }"},
      {"struct __attribute__((packed)) { int a; } s;", "struct __attribute__((packed)) { int a; } s;"},
  });
}

TEST(Translate, TurnsWorkGroupSizesIntoLaunchBounds) {
  expect_translations({
      {"__attribute__((reqd_work_group_size(X, 1 + 1, 1))) kernel void k() {}",
       R"(extern "C" __launch_bounds__((X)*(1 + 1)*(1)) __global__ void k() {})"},
      {"#pragma flopsmith resident_blocks N\n"
       "kernel void __attribute__((reqd_work_group_size(8, 1, 1))) a() {}\n"
       "kernel __attribute__((reqd_work_group_size(8, 1, 1))) void b() {}",
       "\nextern \"C\" __global__ void __launch_bounds__((8)*(1)*(1), N) a() {}\n"
       "extern \"C\" __global__ __launch_bounds__((8)*(1)*(1)) void b() {}"},
  });
}

TEST(Translate, PlacesOnlyVariablesInAnAddressSpace) {
  expect_statements({
      {"__local float a[4], b;", "__shared__ float a[4], b;"},
      {"local float* p = (local float*)a;", "float* p = (float*)a;"},
      {"__local float (*rows)[4];", "float (*rows)[4];"},
      {"const __constant int* p; __private int n;", "const int* p; int n;"},
  });
  expect_translations({
      {"__constant int t[] = {1};", "__constant__ const int t[] = {1};"},
      {"void f(__local int a[4], constant int* c);", "__device__ void f(int a[4], const int* c);"},
      {"kernel void k(__local int* p, int p_offset) {}",
       R"(extern "C" __global__ void k(unsigned p_offset_, int p_offset) {)"
       " int* p = (int*)(opencl_local_memory + p_offset_);}"},
  });
}

TEST(Translate, NeverLeavesAVectorLiteralAsACommaOperator) {
  expect_statements({
      {"return(float4)(a, b, c, d);", "return float4(a, b, c, d);"},
      {"typedef int2 T; x = (const T)(1).x;", "typedef int2 T; x = T(1).x;"},
      {"x = (VECTOR(2))(a, b);", "x = VECTOR(2)(a, b);"},
      {"x = (int)(a, b) + (real)(c); if (x) (a, b);", ""},
  });
  expect_translations({
      {"#define M(T, ...) (T)(__VA_ARGS__)", "#define M(T, ...) T(__VA_ARGS__)"},
      {"#define L 1, 2\n#define V (T)(L)", "#define L 1, 2\n#define V T(L)"},
      {"#define M (int2)\n{ M(1, 2); }", "#define M int2\n{ M(1, 2); }"},
  });
}

TEST(Translate, TellsSwizzlesFromFields) {
  expect_statements({
      {"x = v.wzy + v.s0aF3.hi + v.S1;", "x = v.swizzle(3, 2, 1) + v.swizzle(0, 10, 15, 3).hi() + v.s1;"},
      {"v.x = v.sA + v.size;", ""},
      {"struct S { int lo, xy; } s; s.lo = s.xy;", ""},
  });
}

TEST(Translate, KeepsOpenClsIntegerRules) {
  expect_statements({
      {"char a; unsigned char b; char unsigned c;", "signed char a; unsigned char b; char unsigned c;"},
      {"unsigned long a = 1UL + 0xFl; long long b;", "unsigned long long a = 1ULL + 0xFll; long long b;"},
      {"a = b << 31; a >>= 1; enum { E = 1 << F };", ""},
      {"a = b << 32;", "a = b << opencl_mask << 32;"},
      {"a = b >> 1 + n; a <<= 1 | n;", "a = b >> opencl_mask >> 1 + n; a <<= opencl_mask <<= 1 | n;"},
  });
}

TEST(Translate, TakesHalfAndPacksItsVectors) {
  EXPECT_THAT(translate_to_cuda("half4 f(half4 v) { return fma(v, v, v); }").cuda, HasSubstr("fma.rn.f16x2"));
  expect_statements(
      {{"x = 1.5h + 0x1p-3H;", "x = half(1.5) + half(0x1p-3);"}, {"v = (half2)(a, b);", "v = half2(a, b);"}});
  EXPECT_THAT(translate_to_cuda("float x = 1.5h;").cuda, HasSubstr("struct half {"));
  EXPECT_THAT(translate_to_cuda("float4 f(float4 v) { return fma(v, v, v.lo.x) + v; }").cuda,
              Not(HasSubstr("half")));
}

TEST(Translate, RenamesKeywordsOfCppUnlessOnlyCudaSeesThem) {
  expect_statements({{"int new, new_;", "int new__, new_;"},
                     {"\n#ifdef __CUDACC__\nusing T = half;\n#else\nprefetch(p, 1);\n#endif\n", ""}});
}

TEST(Translate, ReadsPragmas) {
  const Translation off = translate_to_cuda("#pragma OPENCL FP_CONTRACT OFF\n");
  EXPECT_FALSE(off.contract);
  EXPECT_THAT(off.cuda, AllOf(HasSubstr("--fmad=false"), Not(HasSubstr("#pragma"))));
  EXPECT_TRUE(translate_to_cuda("#pragma OPENCL FP_CONTRACT ON\n// FP_CONTRACT OFF").contract);
  expect_translations({{"#pragma unroll 4\n#pragma unroll N / 2", "#pragma unroll 4\nOPENCL_UNROLL(N / 2)"}});
}

TEST(Translate, EmitsOnlyThePreludeThatIsUsed) {
  EXPECT_THAT(translate_to_cuda("float f(float x) { return sqrt(x); } // float4 fma").cuda,
              AllOf(HasSubstr("sqrtf"), Not(HasSubstr("Vector")), Not(HasSubstr("fmaf"))));
  EXPECT_THAT(translate_to_cuda("#define V(n) float##n\nV(8) x;").cuda,
              AllOf(HasSubstr("> float8;"), Not(HasSubstr("> float4;")), testing::EndsWith("#undef V\n")));
}

TEST(Translate, AcceptsWhatOnlyLooksWrong) {
  expect_statements({{"\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n}", ""}, {"int pipe, step, length;", ""}});
  EXPECT_EQ(error_of("#error don't\nint sign(int a) { return sign(a); }"), "");
  EXPECT_EQ(program_of("__glo\\\nbal int* p; // \\  \n __kernel"), "\\\n int* p; // \\\n __kernel");
}

TEST(Translate, NamesTheLineAndTheConstructThatItRefuses) {
  const Cases cases{
      {"void f(image2d_t i);", "images"},
      {"sampler_t s;", "samplers"},
      {"void f(pipe int p);", "pipes"},
      {"{ atomic_fetch_add(p, 1); }", "atomic_fetch_add"},
      {"{ convert_float4_sat(v); }", "convert_float4_sat"},
      {"{ get_work_dim(); }", "get_work_dim"},
      {R"({ printf("%%v %d" "%2.2v4hlf", n, v); })", "printf of a vector"},
      {"/* open", "unterminated comment"},
      {"char c = 'a;", "unterminated string"},
      {"void f() {", "unbalanced '{'"},
      {"int a[2);", "unbalanced ')'"},
      {"#if 1", "#endif"},
      {"#else", "without #if"},
      {"#include <a.h>", "#include"},
      {"int \x1B;", "0x1B"},
      {std::string("i\0n", 3), "NUL"},
      {"{ v.lo = a; }", "'.lo'"},
      {"{ v.xy.x += a; }", "'.xy'"},
      {"{ v = (int4)true; }", "bool"},
      {"float2 a[2] = {1, 2, 3, 4};", "from scalars"},
      {"{ CAST(int2)(1, 2); }\n#define CAST(T) (T)", "vector literal"},
      {"{ (int2)PAIR; }\n#define PAIR (1, 2)", "vector literal"},
      {"#define SPACE __local", "__local"},
      {"{ __local int *p, a[4]; }", "one declaration"},
      {"{ __local int* __local p; }", "after a '*'"},
      {"{ __local P p; }\n#define P int*", "holds a '*'"},
      {"typedef __local int* P; kernel void k(P p) {}", "__local T* name"},
      {"kernel void k(__local int a[]) {}", "__local T* name"},
      {"kernel void new() {}", "keyword of C++"},
      {"int a __attribute__((endian(host)));", "endian"},
      {"#pragma flopsmith resident_blocks 2\nkernel void k() {}", "reqd_work_group_size"},
      {"#pragma flopsmith resident 2", "resident_blocks N"},
      {std::string(257, '('), "deeper than 256"},
      {std::string(1025, 'a'), "longer than 1024"},
  };
  for (const auto& [source, cause] : cases) {
    EXPECT_THAT(error_of("/* one\r\n*/ \\\n" + std::string(source[0] == '#' ? "" : ";") + source),
                AllOf(StartsWith("line 3: "), HasSubstr(cause)));
  }
  EXPECT_THAT(error_of(std::string((2 << 20) + 1, ' ')), HasSubstr("2 MiB"));
}

TEST(Translate, TakesALargeSource) {
  const std::string line = "int f(global int* p) { return (int2)(*p, 1).yx.x << *p; }\n";
  EXPECT_EQ(program_of(repeated(line, 10000)) + "\n", repeated(program_of(line) + "\n", 10000));
}

/// Pieces of OpenCL in any order, of which some orders are accepted.
std::string any_source() {
  static const std::vector<std::string> pieces{"kernel",
                                               "void",
                                               "f",
                                               "__local",
                                               "constant",
                                               "global",
                                               "float4",
                                               "*",
                                               "(",
                                               ")",
                                               "(a, b)",
                                               "(float4)",
                                               "{",
                                               "}",
                                               "{}",
                                               "[2]",
                                               ";",
                                               ",",
                                               ".",
                                               "xy",
                                               "<<",
                                               "=",
                                               "##",
                                               "typedef",
                                               "\n",
                                               "\\\n",
                                               "/* \n */",
                                               "\n#define f",
                                               "\n#define g(a)",
                                               "\n#if 1\n",
                                               "\n#else\n",
                                               "\n#endif\n",
                                               "\n#pragma unroll f",
                                               "__attribute__",
                                               "((reqd_work_group_size(1,\n2, 3)))",
                                               "(__local int*\np)",
                                               "\n#pragma flopsmith resident_blocks 1\n"};
  std::string source;
  for (const auto& piece :
       *rc::gen::resize(16, rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)))) {
    source += piece + " ";
  }
  return source;
}

TEST(TranslateProperty, AnySourceIsRefusedWithALineOrKeepsItsLinesHoweverItWasSaved) {
  EXPECT_TRUE(rc::check([] {
    for (int i = 0; i < 10; ++i) {
      const std::string source = any_source();
      const std::string windows = "\xEF\xBB\xBF" + boost::replace_all_copy(source, "\n", "\r\n");
      const std::string error = error_of(source);
      RC_ASSERT(error_of(windows) == error);
      RC_ASSERT(error.empty() || error.starts_with("line "));
      if (!error.empty()) continue;
      const std::string program = program_of(source);
      RC_ASSERT(program_of(windows) == program);
      RC_ASSERT(std::ranges::count(program, '\n') == std::ranges::count(source, '\n'));
    }
  }));
}

TEST(TranslateProperty, CommentsStringsAndLongerNamesSurvive) {
  EXPECT_TRUE(rc::check([] {
    const std::string text =
        boost::replace_all_copy(boost::replace_all_copy(any_source(), "\n", " "), "*/", "");
    const std::string word = *rc::gen::element<std::string>("kernel", "__local", "char", "half", "new");
    const std::string source =
        "/*" + text + "*/ a = \"" + text + "\" + my" + word + " + " + word + "_2; //" + text + ".";
    RC_ASSERT(program_of(source) == source);
  }));
}

}  // namespace
}  // namespace flopsmith
