#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define PASTE(a, b) a##b
#define VECTOR(n) PASTE(float, n)
#define REAL2 double2
#define MAKE_INT4 (int4)
#define RAMP 1, 2, 3, 4
#define MAKE(T, a) (T)(a, a + 1)

typedef float4 quad;
typedef union {
  int4 vector;
  int lanes[4];
} Both;

__constant short2 offsets[2] = {(short2)(1, -2), (short2)(3)};

quad reversed(quad v) { return(quad)(v.w, v.z, v.y, v.x); }

__kernel void test(__global const float* in, __global float* out) {
  const int id = get_global_id(1) * get_global_size(0) + get_global_id(0);
  out += 64 * id;
  const float4 a = vload4(id, in);
  const float2 b = ((__global const float2*)in)[id];
  const float3 c = vload3(id, in);

  float8 wide = (float8)(a, 1.0f, id, b);
  float16 all16 = (float16)(wide.odd, reversed(a), wide.s76543210);
  all16.sA = all16.sf + all16.S1;
  all16.x += 2;
  all16 = fma(all16, (float16)(2), -all16 / 4) + 1;
  all16 *= 0.5f;
  vstore16(all16, 0, out);

  float4 zeros[3] = {0};
  float4 d = 3.0f;
  d -= (quad)(RAMP) * a.wzyx + (VECTOR(4))(b.yx, c.xz) + zeros[2];
  d = 2 * clamp(d, -8.0f, 8.0f) + fmax(a, 0.0f) + fabs(a) + mad(a, a, d) + (float4)(1, 2, 3, 4).y;
  ((__global float4*)out)[4] = select(d, all16.hi.even, a > 0);
  vstore3(c * c.zxy + (float3)(b.hi, c.lo) + dot(a, d), 0, out + 20);

  __global int* o = (__global int*)out + 24;
  int4 n = convert_int4(a * 4);
  vstore4((a < d) + 2 * (n == 0) + 4 * !n + 8 * (n && a >= 1) + 16 * (n != 3 || n <= -2), 0, o);
  vstore4((n << id) ^ (n >> MAKE_INT4(1, (int2)(33, 2), 64)) ^ (~n & 0xF0 | n % 3), 1, o);
  n <<= 2;
  n >>= id;
  Both both;
  both.vector = n++;
  --n;
  vstore4(n + both.lanes[1] + as_int4(abs(n)) + min(n, 2), 2, o);
  uchar4 bytes = as_uchar4(id * 0x01F3A507);
  bytes += (uchar4)(200);
  vstore4(convert_int4(as_char4(bytes << (uchar4)(9))) + convert_int4(bytes / (uchar)3), 3, o);

  const double4 e = convert_double4(a) * (double4)(MAKE(REAL2, 0.5), (REAL2)(b.x));
  vstore8(as_int8(e), 2, o);
  vstore4(as_int4(e.lo > e.hi), 6, o);
  vstore2(convert_int2(offsets[id % 2]) + convert_int2((ulong2)(1) << id >> 40), 14, o);
  o[30] = any(a > 2) + 2 * all(a > -4);
  o[31] = sizeof(float3) + sizeof(double16) + sizeof(char2) + sizeof(long8) + sizeof(ushort3);
  o[32] = __alignof__(float3) + __alignof__(double16) + __alignof__(char2) + __alignof__(uint8);
}
