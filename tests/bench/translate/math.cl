// Devices differ in the last bits of these functions, so results are rounded to sixteenths. None is near a tie.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define COARSE(value) convert_int(rint(16 * (value)))
#define FLOAT(f) *o++ = COARSE(f(x)) + 2 * COARSE(f((float2)(x)).y);
#define UNARY(f) FLOAT(f) o[-1] += 4 * COARSE(f((double2)(x)).x);
#define BINARY(f) *o++ = COARSE(f(x, 2.0f)) + 2 * COARSE(f((double2)(x), (double2)(2)).y);

__kernel void test(__global const float* in, __global int* out) {
  __global int* o = out + 64 * (get_global_id(1) * get_global_size(0) + get_global_id(0));
  const float x = in[0] + 7.5f;  // 0.5

  UNARY(acos) UNARY(asin) UNARY(atan) UNARY(cbrt) UNARY(ceil) UNARY(cos) UNARY(cosh) UNARY(erf) UNARY(erfc)
  UNARY(exp) UNARY(exp10) UNARY(exp2) UNARY(expm1) UNARY(fabs) UNARY(floor) UNARY(log) UNARY(log10)
  UNARY(log1p) UNARY(log2) UNARY(rint) UNARY(round) UNARY(rsqrt) UNARY(sin) UNARY(sinh) UNARY(sqrt) UNARY(tan)
  UNARY(tanh) UNARY(trunc)
  BINARY(atan2) BINARY(copysign) BINARY(fdim) BINARY(fmax) BINARY(fmin) BINARY(fmod) BINARY(hypot) BINARY(pow)
  FLOAT(native_cos) FLOAT(native_exp) FLOAT(native_exp10) FLOAT(native_exp2) FLOAT(native_log)
  FLOAT(native_log10) FLOAT(native_log2) FLOAT(native_recip) FLOAT(native_rsqrt) FLOAT(native_sin)
  FLOAT(native_sqrt) FLOAT(native_tan)
  *o++ = COARSE(native_divide(x, 2.0f));

  *o++ = as_int(FLT_MAX) ^ as_int(FLT_MIN) ^ as_int(FLT_EPSILON) ^ as_int(INFINITY);
  *o++ = as_int(M_PI_F) ^ as_int(M_E_F) ^ as_int(M_SQRT2_F) ^ as_int(M_LN2_F);
  vstore2(as_int2(DBL_MAX) ^ as_int2(DBL_MIN) ^ as_int2(DBL_EPSILON), 0, o);
  vstore2(as_int2(M_PI) ^ as_int2(M_E) ^ as_int2(M_SQRT2) ^ as_int2(M_LN2), 1, o);
  o[4] = CHAR_MIN + 3 * CHAR_MAX + UCHAR_MAX + SHRT_MIN + USHRT_MAX + (INT_MAX ^ INT_MIN) + (LONG_MIN >> 40);
}
