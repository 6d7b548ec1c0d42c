// Macros that hide what the translator must change, so that they are expanded.
#define SPACE __local
#define ENTRY __kernel void
#define POINTER(T) __global T*
#define JOIN(a, b) a##b
#define VECTOR(T, n) JOIN(T, n)
#define MAKE(T, values) (T) values
#define PART(v, part) (v).part
#define BACKWARDS wzyx
#define SUM(first, ...) (first + dot((float4)(1), (float4)(__VA_ARGS__)))
#define QUOTE(text) #text
#define ROWS (2 + 2)

#if defined(__cplusplus) || !defined(cl_khr_local_int32_base_atomics) || __OPENCL_C_VERSION__ < 110
#include "nor this, isn't it"
#elif ROWS * 8 == 32 && -1 < 0 && -1 > 0u
#define ITEMS 32
#endif

ENTRY test(const POINTER(float) in, POINTER(float) out) {
  SPACE float tile[ITEMS];
  const int id = get_global_id(1) * get_global_size(0) + get_global_id(0);
  const int me = get_local_id(1) * 8 + get_local_id(0);
  out += 64 * id;
  tile[me] = in[id];
  barrier(CLK_LOCAL_MEM_FENCE);

  VECTOR(float, 4) v = MAKE(float4, (tile[ITEMS - 1 - me], 2, 3, id));
  PART(v, xw) = PART(v.BACKWARDS, lo);
  vstore4(v, 0, out);
  out[4] = SUM(1, v.xy,
#ifdef ITEMS
               3,
#endif
               4);
  const VECTOR(char, 2) bytes = MAKE(VECTOR(char, 2), (200, id));
  out[5] = bytes.x + bytes.y + sizeof(VECTOR(long, 3)) + sizeof QUOTE(a  "b\n");
  out[6] = __LINE__;
#pragma unroll ROWS
  for (int i = 0; i < 8; ++i) out[8 + i] = i;
}
