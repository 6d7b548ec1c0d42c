//! Functions of scalars. Those in the lists `unary`, `binary` and `ternary` also get a vector form, lane by lane.
//= real float double
//= number int uint long ulong float double

//! CUDA has these under their C names.
//= c_unary acos asin atan cbrt ceil cos cosh erf erfc exp exp10 exp2 expm1 fabs floor log log10 log1p log2
//= c_unary rint round rsqrt sin sinh sqrt tan tanh trunc
//= c_binary atan2 copysign fdim fmax fmin fmod hypot pow

//= unary {c_unary} native_{cos,exp,exp10,exp2,log,log10,log2,recip,rsqrt,sin,sqrt,tan}
//= binary {c_binary} min max mul24 native_divide
//= ternary clamp mix mad24

//@ {c_unary}
OPENCL_INLINE float $0(float a) { return ::$0f(a); }
OPENCL_INLINE double $0(double a) { return ::$0(a); }
//@ {c_binary}
OPENCL_INLINE float $0(float a, float b) { return ::$0f(a, b); }
OPENCL_INLINE double $0(double a, double b) { return ::$0(a, b); }
//@ fma mad
OPENCL_INLINE float $0(float a, float b, float c) { return __fmaf_rn(a, b, c); }
OPENCL_INLINE double $0(double a, double b, double c) { return __fma_rn(a, b, c); }

//@ native_{cos,exp,exp10,log,log10,log2,sin,tan}
OPENCL_INLINE float $0(float a) { return __$1f(a); }
//@ native_{exp2,rsqrt,sqrt}
OPENCL_INLINE float $0(float a) { return ::$1f(a); }
//@ native_recip
OPENCL_INLINE float $0(float a) { return __fdividef(1.0f, a); }
//@ native_divide
OPENCL_INLINE float $0(float a, float b) { return __fdividef(a, b); }

//! Overloads and not templates, so that an enumerator counts as an int, as it does in C.
//@ min\{number}
OPENCL_INLINE @1 min(@1 a, @1 b) { return b < a ? b : a; }
//@ max\{number}
OPENCL_INLINE @1 max(@1 a, @1 b) { return a < b ? b : a; }
//@ clamp\{number}
OPENCL_INLINE @1 clamp(@1 a, @1 low, @1 high) { return a > low ? (a < high ? a : high) : low; }
//@ mix\{real}
OPENCL_INLINE $1 mix($1 a, $1 b, $1 t) { return a + (b - a) * t; }
//@ dot\{real}
OPENCL_INLINE $1 dot($1 a, $1 b) { return a * b; }
//@ mul24\{int,uint}
OPENCL_INLINE $1 mul24($1 a, $1 b) { return a * b; }
//@ mad24\{int,uint}
OPENCL_INLINE $1 mad24($1 a, $1 b, $1 c) { return a * b + c; }
//@ abs\{char,short,int,long}
OPENCL_INLINE u$1 abs(@1 a) { return a < 0 ? 0 - u$1(a) : u$1(a); }
OPENCL_INLINE u$1 abs(u$1 a) { return a; }
//@ any all
template <class T> OPENCL_INLINE int $0(T a) { return a < 0; }
//@ select
template <class T, class C> OPENCL_INLINE T select(T a, T b, C c) { return c ? b : a; }

//? half
//@ {c_unary}
OPENCL_INLINE half $0(half a) { return $0(float(a)); }
//@ {c_binary} min max dot
OPENCL_INLINE half $0(half a, half b) { return $0(float(a), float(b)); }
//@ clamp mix
OPENCL_INLINE half $0(half a, half b, half c) { return $0(float(a), float(b), float(c)); }
//@ fma mad
OPENCL_INLINE half $0(half a, half b, half c) { asm("fma.rn.f16 %0, %0, %1, %2;" : "+h"(a.bits) : "h"(b.bits), "h"(c.bits)); return a; }
//?

//@ convert_{type}
template <class T> OPENCL_INLINE @1 $0(T a) { return static_cast<@1>(a); }
//@ reinterpret
template <class To, class From> OPENCL_INLINE To reinterpret(const From& from) {
  (void)sizeof(char[sizeof(To) == sizeof(From) ? 1 : -1]);  // as_type needs two types of one size.
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}
//@ as_{type}
template <class T> OPENCL_INLINE @1 $0(T a) { return reinterpret<@1>(a); }
