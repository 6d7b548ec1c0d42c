// Each kernel in this folder is run on 2 x 2 blocks of 8 x 4 work-items. `in` holds 1024 small multiples of 1/4,
// and each work-item owns 64 words of `out`. The arithmetic is exact, so every device gives the same bytes.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF

#define LOG 3
#define BIT(n) (1 << (n))
#define STEPS 4
#define DEFINE_TWICE(T) \
  T twice_##T(T a) { return a + a; }

#if BIT(LOG) != 8
#error A shift isn't right in a condition
#endif

enum { LIMIT = 5, WIDE = 1 << LIMIT };
typedef struct {
  float lo, xy;
  char class;
} Pair;

__constant int primes[4] = {2, 3, 5, 7};
constant float scale = 0.5f;

DEFINE_TWICE(int)
static inline float sum(const __global float* restrict p, int n);
int first(__constant int* p) { return p[0]; }
void bump(__private int* p) { ++*p; }

static inline float sum(const __global float* restrict p, int n) {
  float total = 0;
#pragma unroll STEPS
  for (int i = 0; i < n; ++i) total += p[i];
  return total;
}

kernel void test(global const float* in, global int* out) {
  const size_t id = get_global_id(1) * get_global_size(0) + get_global_id(0);
  global int* o = out + 64 * id;
  const float x = in[id];
  int new = (int)(4 * x), this = (int)id;

  for (uint d = 0; d < 3; ++d) {
    *o++ = get_local_id(d) + 10 * get_group_id(d) + 100 * get_local_size(d) + 1000 * get_num_groups(d);
  }
  *o++ = 1 << this;
  *o++ = new >> this + 1;
  *o++ = (1L << this) >> 32;
  *o++ = (uchar)200 << this;
  ulong wide = ULONG_MAX;
  wide >>= this + 40;
  *o++ = wide;
  int sized[BIT(LOG)];
  *o++ = sizeof sized + sizeof(long) + sizeof(1UL) + sizeof(size_t) + sizeof(ushort) + WIDE;
  Pair pair = {x, 2 * x, (char)200};
  pair.lo += 1;
  *o++ = pair.class + (int)(pair.lo + pair.xy);
  bump(&new);
  *o++ = twice_int(new) + primes[id % 4] + first(primes);
  *o++ = as_int(sum(in + id, 7) * scale);
  *o++ = min(new, LIMIT) + max(this, 9) + clamp(new, -3, 3) + mad24(new, 3, mul24(this, 2));
  *o++ = abs(new) - 100 > 0;
  *o++ = as_int(fma(x, x, 1.0f) + mad(x, 2.0f, x) + fabs(x) + floor(x) + ceil(x) + trunc(x) + rint(x) + round(x));
  *o++ = as_int(fmin(x, 1.0f) + fmax(x, 0.5f) + copysign(2.0f, x) + clamp(x, -1.0f, 1.0f) + mix(x, 4.0f, 0.5f));
  *o++ = convert_int(rint(sqrt(x * x * 16) + exp2(3.0f) + pow(2.0f, 3.0f) + native_cos(0.0f)));
  *o++ = as_long(fma(convert_double(x), 3.0, 0.125)) >> 32;
  *o++ = as_uint(as_float(0x3F800000 + this)) + select(1, 2, new) + any(new) + (INFINITY > FLT_MAX);
#ifdef cl_khr_fp64
  *o++ = 64;
#endif

  int copy;
#ifdef __CUDA_ARCH__
  asm volatile("mov.b32 %0, %1;" : "=r"(copy) : "r"(static_cast<int>(this)));
#else
  copy = this;
#endif
  *o++ = copy;
}
