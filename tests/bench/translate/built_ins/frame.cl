// Stands before each other file of this folder, whose `check` it calls with every pair of 32 edge values.
// T is the scalar type under test, S and U the signed and unsigned integers of its size, and W the vector width.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF

#define JOIN_NOW(a, b, c) a##b##c
#define JOIN(a, b, c) JOIN_NOW(a, b, c)
#if W == 1
#define WIDE(name) name
#define CONVERT(type, mode) JOIN(convert_, type, mode)
#define LOAD(p) (*(p))
#define STORE(value, p) *(p) = (value)
#else
#define WIDE(name) JOIN(name, W, )
#define CONVERT(type, mode) JOIN(convert_, WIDE(type), mode)
#define LOAD(p) WIDE(vload)(0, p)
#define STORE(value, p) WIDE(vstore)(value, 0, p)
#endif
#define AS(type) JOIN(as_, WIDE(type), )
typedef WIDE(T) V;

typedef struct {
  int line, bytes;
  double tolerance;  // Relative. Below 0, the lanes hold integers.
  long lanes[4];
} Result;

#define PUT(value, lanes_value, relative) \
  out->line = __LINE__, out->bytes = sizeof(value), out->tolerance = relative, STORE(lanes_value, out->lanes), ++out
#define INTEGER(value) PUT(value, CONVERT(long, )(value), -1)
#define REAL(value, ulps) PUT(value, AS(long)(CONVERT(double, )(value)), (ulps) * (sizeof(T) == 4 ? FLT_EPSILON : DBL_EPSILON))
#define EXACT(value) REAL(value, 0)

__constant long integers[32] = {
    0, 1, -1, 2, -2, 3, 7, 31, 32, 65, 100, -100, CHAR_MAX, CHAR_MIN, UCHAR_MAX, 256, SHRT_MAX, SHRT_MIN, USHRT_MAX,
    2049, 16777217, -16777219, INT_MAX, INT_MIN, UINT_MAX, 0x100000000L, 0x20000000000001L, 0x123456789ABCDEF1L,
    -0x3FEDCBA987654321L, LONG_MAX, LONG_MIN, LONG_MIN + 1};
__constant double reals[32] = {
    0, -0.0, 1, -1, 0.5, -0.5, 1.5, 2.5, -2.5, 2, -3, 0.1, -0.7, 0.99999, 3.3, 10.25, -17.6, 127.5, -128.5, 255.5, 65519,
    -1e-9, 1e-25, 3e25, 2147483648.0, -2147483649.0, 9223372036854775808.0, FLT_MAX, FLT_MIN, INFINITY, -INFINITY, INFINITY - INFINITY};

void check(V a, V b, V c, WIDE(int) n, __global Result* out);

__kernel void test(__global Result* out, int results) {
  const int id = get_global_id(0);
  T values[3][W];
  int small[W];
  for (int lane = 0; lane < W; ++lane) {
    const int at[3] = {id + 5 * lane, id / 32 + 3 * lane, id * 7 + id / 32 * 3 + lane};
    for (int i = 0; i < 3; ++i) values[i][lane] = (T)0.5 == 0 ? (T)integers[at[i] % 32] : (T)reals[at[i] % 32];
    small[lane] = at[1] % 32 - 15;
  }
  check(LOAD(values[0]), LOAD(values[1]), LOAD(values[2]), LOAD(small), out + id * results);
}
