// Every value here is exact in half, or rounded once, so a device without half can give the same in float.
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define REAL(width) half##width
#define ONE_AND_A_HALF 1.5h
#define ROUNDED(value, expected) (value)
#else
#define REAL(width) float##width
#define ONE_AND_A_HALF 1.5f
#define ROUNDED(value, expected) (expected)
#endif

__kernel void test(__global const float* in, __global float* out) {
  const int id = get_global_id(1) * get_global_size(0) + get_global_id(0);
  out += 64 * id;
  const REAL() x = in[id], y = (REAL())in[id + 1];
  REAL() z = 2 * x - y / 2 + ONE_AND_A_HALF;
  z *= 2;
  z -= -x;
  out[0] = z;
  out[1] = fma(x, y, z) + 0.001f;
  out[2] = (x < y) + 2 * (x == 0) + 4 * !y + (int)z;
  out[3] = fmax(fabs(x), min(y, z)) + floor(x) + clamp(z, -ONE_AND_A_HALF, ONE_AND_A_HALF);
  out[4] = ROUNDED((REAL())2048 + 1, 2048);
  out[5] = ROUNDED((REAL())2048 + 1.0f, 2049);
  out[6] = ROUNDED((float)as_ushort(ONE_AND_A_HALF), 0x3E00) + ROUNDED(as_half((ushort)0xC100), -2.5f);
  out[7] = ROUNDED(sizeof(half3) + sizeof(half16), 40);

  const REAL(2) pair = (REAL(2))(x, y);
  const REAL(3) three = (REAL(3))(y, pair) * (REAL(3))(1, 2, 3);
  REAL(4) four = 0.5f;
  four += (REAL(4))(three, 1) - pair.yxxy * 2;
  const REAL(8) eight = (REAL(8))(four, -four.wzyx);
  const REAL(16) all16 = fma((REAL(16))(eight, eight.odd, four), (REAL(16))(2), (REAL(16))(x));
  vstore16(convert_float16(all16), 1, out);
  vstore3(convert_float3(mad(three, (REAL(3))(2), three) + three / 4), 0, out + 8);
  vstore4(convert_float4(select(four, fabs(four) * 2, four < 0)) * x, 3, out);
  vstore2(ROUNDED(convert_float2(convert_half2((float2)(2049, 2051))), (float2)(2048, 2052)), 16, out);
}
