//! Math functions of scalars. Those in the lists `unary`, `binary` and `ternary` also get a vector form, lane by lane.

//! CUDA has these under their C names.
//= c_unary acos acosh asin asinh atan atanh cbrt ceil cos cosh cospi erf erfc exp exp10 exp2 expm1 fabs floor lgamma
//= c_unary log log10 log1p log2 logb rint round rsqrt sin sinh sinpi sqrt tan tanh tgamma trunc
//= c_binary atan2 copysign fdim fmax fmin fmod hypot pow remainder

//! A half goes through float in these.
//= real_unary {c_unary} acospi asinpi atanpi tanpi degrees radians sign
//= real_binary {c_binary} atan2pi maxmag minmag powr step min max

//= fast cos exp exp10 exp2 log log10 log2 recip rsqrt sin sqrt tan
//= unary {real_unary} {native,half}_{fast}
//= binary {real_binary} nextafter {native,half}_{divide,powr}
//= ternary clamp mix smoothstep

//@ {c_unary}
OPENCL_INLINE float $0(float a) { return ::$0f(a); }
OPENCL_INLINE double $0(double a) { return ::$0(a); }
//@ {c_binary} nextafter
OPENCL_INLINE float $0(float a, float b) { return ::$0f(a, b); }
OPENCL_INLINE double $0(double a, double b) { return ::$0(a, b); }
//@ fma mad
OPENCL_INLINE float $0(float a, float b, float c) { return __fmaf_rn(a, b, c); }
OPENCL_INLINE double $0(double a, double b, double c) { return __fma_rn(a, b, c); }

//@ {acos,asin,atan}pi\{real}
OPENCL_INLINE $2 $0($2 a) { return $1(a) / $2(M_PI); }
//@ atan2pi\{real}
OPENCL_INLINE $1 $0($1 a, $1 b) { return atan2(a, b) / $1(M_PI); }
//@ tanpi\{real}
OPENCL_INLINE $1 $0($1 a) { return sinpi(a) / cospi(a); }
//@ maxmag\{real}{>}{fmax} minmag\{real}{<}{fmin}
OPENCL_INLINE $1 $0($1 a, $1 b) { return fabs(a) $2 fabs(b) ? a : fabs(b) $2 fabs(a) ? b : $3(a, b); }
//@ powr\{real}
OPENCL_INLINE $1 $0($1 a, $1 b) {
  const bool undefined = !(a >= 0) || b != b || (b == 0 && (a == 0 || a == INFINITY)) || (a == 1 && fabs(b) == INFINITY);
  return undefined ? NAN : pow(fabs(a), b);
}
//@ pown
OPENCL_INLINE double $0(double a, int n) { return pow(a, double(n)); }
OPENCL_INLINE float $0(float a, int n) { return abs(n) <= 1 << 24 ? pow(a, float(n)) : float($0(double(a), n)); }
//@ rootn
OPENCL_INLINE double $0(double a, int n) {
  if (n == 0 || (a < 0 && n % 2 == 0)) return NAN;
  double r = pow(fabs(a), 1.0 / n);
  if (r > 0 && r < INFINITY) r += r * (fma(-1.0 / n, double(n), 1.0) / n * log(fabs(a)));  // 1 / n was rounded.
  return n % 2 == 0 ? r : copysign(r, a);
}
OPENCL_INLINE float $0(float a, int n) { return $0(double(a), n); }
//@ ldexp\{float}{f} ldexp\{double}{,}
OPENCL_INLINE $1 $0($1 a, int n) { return ::$0$2(a, n); }
//@ ilogb\{float}{f} ilogb\{double}{,}
OPENCL_INLINE int $0($1 a) { return a != a ? FP_ILOGBNAN : ::$0$2(a); }
//@ nan
OPENCL_INLINE float $0(uint code) { return reinterpret<float>(code | 0x7FC00000); }
OPENCL_INLINE double $0(ulong code) { return reinterpret<double>(code | 0x7FF8000000000000ULL); }

//! These give a second result through a pointer.
//@ frexp\{float}{f} frexp\{double}{,}
OPENCL_INLINE $1 $0($1 a, int* exponent) { return ::$0$2(a, exponent); }
//@ modf\{real}
OPENCL_INLINE $1 $0($1 a, $1* whole) { *whole = trunc(a); return copysign(fabs(a) == INFINITY ? 0 : a - trunc(a), a); }
//@ fract\{float}{FLT} fract\{double}{DBL}
OPENCL_INLINE $1 $0($1 a, $1* whole) {
  *whole = floor(a);
  if (a == 0 || fabs(a) == INFINITY) return copysign($1(0), a);
  return a != a ? a : fmin(a - floor(a), 1 - $2_EPSILON / 2);
}
//@ sincos\{float}{f} sincos\{double}{,}
OPENCL_INLINE $1 $0($1 a, $1* cosine) { $1 sine; ::$0$2(a, &sine, cosine); return sine; }
//@ lgamma_r\{real}
OPENCL_INLINE $1 $0($1 a, int* side) { *side = a > 0 ? 1 : a == floor(a) ? 0 : fmod(floor(a), $1(2)) == 0 ? 1 : -1; return lgamma(a); }
//! OpenCL promises seven bits of the quotient, and CUDA three.
//@ remquo\{real}
OPENCL_INLINE $1 $0($1 a, $1 b, int* quotient) {
  const $1 unit = fabs(b), rest = fmod(fabs(a), 128 * unit), r = remainder(a, b);
  const int bits = r != r ? 0 : int(rint(rest / unit - remainder(rest, unit) / unit)) & 127;
  *quotient = (a < 0) != (b < 0) ? -bits : bits;
  return r;
}

//@ native_{cos,exp,exp10,log,log10,log2,sin,tan}
OPENCL_INLINE float $0(float a) { return __$1f(a); }
//@ native_{exp2,rsqrt,sqrt} half_{cos,exp,exp10,exp2,log,log10,log2,rsqrt,sin,sqrt,tan}
OPENCL_INLINE float $0(float a) { return ::$1f(a); }
//@ {native,half}_recip
OPENCL_INLINE float $0(float a) { return __fdividef(1.0f, a); }
//@ native_divide\{__fdividef} native_powr\{__powf} half_powr\{powr}
OPENCL_INLINE float $0(float a, float b) { return $1(a, b); }
//@ half_divide
OPENCL_INLINE float $0(float a, float b) { return a / b; }

//= number {integer} {real}
//@ min\{number}
OPENCL_INLINE @1 min(@1 a, @1 b) { return b < a ? b : a; }
//@ max\{number}
OPENCL_INLINE @1 max(@1 a, @1 b) { return a < b ? b : a; }
//@ clamp\{number}
OPENCL_INLINE @1 clamp(@1 a, @1 low, @1 high) { return a > low ? (a < high ? a : high) : low; }
//@ mix\{real}
OPENCL_INLINE $1 mix($1 a, $1 b, $1 t) { return a + (b - a) * t; }
//@ degrees\{real}{180/M_PI} radians\{real}{M_PI/180}
OPENCL_INLINE $1 $0($1 a) { return a * $1($2); }
//@ sign\{real}
OPENCL_INLINE $1 $0($1 a) { return a > 0 ? 1 : a < 0 ? -1 : a == 0 ? a : 0; }
//@ step\{real}
OPENCL_INLINE $1 $0($1 edge, $1 a) { return a < edge ? 0 : 1; }
//@ smoothstep\{real}
OPENCL_INLINE $1 $0($1 low, $1 high, $1 a) { const $1 t = clamp((a - low) / (high - low), $1(0), $1(1)); return t * t * (3 - 2 * t); }

//? half
//@ {real_unary}
OPENCL_INLINE half $0(half a) { return $0(float(a)); }
//@ {real_binary}
OPENCL_INLINE half $0(half a, half b) { return $0(float(a), float(b)); }
//@ clamp mix smoothstep
OPENCL_INLINE half $0(half a, half b, half c) { return $0(float(a), float(b), float(c)); }
//@ fma mad
OPENCL_INLINE half $0(half a, half b, half c) { asm("fma.rn.f16 %0, %0, %1, %2;" : "+h"(a.bits) : "h"(b.bits), "h"(c.bits)); return a; }
//@ ldexp\{int} pown\{int} rootn\{int} frexp\{int*} lgamma_r\{int*}
OPENCL_INLINE half $0(half a, $1 b) { return $0(float(a), b); }
//@ modf sincos
OPENCL_INLINE half $0(half a, half* p) { float second; a = $0(float(a), &second); *p = second; return a; }
//@ fract
OPENCL_INLINE half $0(half a, half* p) { float whole; a = $0(float(a), &whole); *p = whole; return a == 1 ? half(0.99951171875f) : a; }
//@ remquo
OPENCL_INLINE half $0(half a, half b, int* quotient) { return $0(float(a), float(b), quotient); }
//@ nextafter
OPENCL_INLINE half $0(half a, half b) {
  if (a != a || b != b || a == b) return a != a ? a : b;
  a.bits = a == 0 ? (b.bits & 0x8000) | 1 : a.bits + ((a < b) == (a > 0) ? 1 : -1);
  return a;
}
//?
