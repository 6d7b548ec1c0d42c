//! Types, constants and shifts. docs/translator.md describes the markup of these files.
//= type char uchar short ushort int uint long ulong half float double
//= width 2 3 4 8 16

//@ OPENCL_INLINE
#define OPENCL_INLINE __device__ __forceinline__
//@ OPENCL_CONSTEXPR
#if __cplusplus >= 201103L
#define OPENCL_CONSTEXPR __device__ __forceinline__ constexpr
#else
#define OPENCL_CONSTEXPR __device__ __forceinline__
#endif
//@ OPENCL_TRIVIAL
#if __cplusplus >= 201103L
#define OPENCL_TRIVIAL(name) name() = default;
#else
#define OPENCL_TRIVIAL(name) __device__ name() {}
#endif
//@ OPENCL_UNROLL
#define OPENCL_PRAGMA(text) _Pragma(#text)
#define OPENCL_UNROLL(count) OPENCL_PRAGMA(unroll (count))

//@ u{char,short,int}
typedef unsigned $1 $0;
//@ ulong size_t uintptr_t
typedef unsigned long long $0;
//@ ptrdiff_t intptr_t
typedef long long $0;
//@ opencl_local_memory
extern __shared__ __align__(128) unsigned char opencl_local_memory[];

//! Under nvcc, the host's headers have defined some of them already.
//@ CLK_LOCAL_MEM_FENCE\{1} CLK_GLOBAL_MEM_FENCE\{2}
//@ __OPENCL_VERSION__\{120} __OPENCL_C_VERSION__\{120} CL_VERSION_1_0\{100} CL_VERSION_1_1\{110} CL_VERSION_1_2\{120}
//@ __ENDIAN_LITTLE__\{1} cl_khr_fp64\{1} __opencl_c_fp64\{1} FP_FAST_FMA\{1} FP_FAST_FMAF\{1} NULL\{0}
//@ CHAR_BIT\{8} SCHAR_MAX\{127} SCHAR_MIN\{(-128)} UCHAR_MAX\{255} SHRT_MAX\{32767} SHRT_MIN\{(-32768)} USHRT_MAX\{65535}
//@ INT_MAX\{2147483647} INT_MIN\{(-2147483647-1)} UINT_MAX\{4294967295U}
//@ FLT_MAX\{3.402823466e+38f} MAXFLOAT\{3.402823466e+38f} FLT_MIN\{1.175494351e-38f} FLT_EPSILON\{1.192092896e-7f}
//@ DBL_MAX\{1.7976931348623157e+308} DBL_MIN\{2.2250738585072014e-308} DBL_EPSILON\{2.2204460492503131e-16}
//@ INFINITY\{__int_as_float(0x7F800000)} HUGE_VALF\{__int_as_float(0x7F800000)} NAN\{__int_as_float(0x7FFFFFFF)}
//@ M_PI\{3.14159265358979323846} M_E\{2.71828182845904523536} M_SQRT2\{1.41421356237309504880} M_LN2\{0.69314718055994530942}
//@ M_PI_F\{3.14159265f} M_E_F\{2.71828183f} M_SQRT2_F\{1.41421356f} M_LN2_F\{0.693147181f}
#ifndef $0
#define $0 $1
#endif
//! The host's values of these may not be OpenCL's.
//@ CHAR_MAX\{127} CHAR_MIN\{(-128)}
//@ LONG_MAX\{9223372036854775807LL} LONG_MIN\{(-9223372036854775807LL-1)} ULONG_MAX\{18446744073709551615ULL}
#undef $0
#define $0 $1

//@ opencl_mask
// `a << opencl_mask << n` is OpenCL's `a << n`, which takes n modulo the width of a.
enum ShiftMask { opencl_mask };
template <class T> struct Masked {
  T value;
  OPENCL_CONSTEXPR explicit Masked(T v) : value(v) {}
};
#define OPENCL_SHIFT(op, T) \
  OPENCL_CONSTEXPR Masked<T> operator op(T a, ShiftMask) { return Masked<T>(a); } \
  template <class U> OPENCL_CONSTEXPR T operator op(Masked<T> a, U n) { return a.value op (n & (8 * sizeof(T) - 1)); }
//? opencl_mask
//@ {<<,>>}
OPENCL_SHIFT($0, int) OPENCL_SHIFT($0, long) OPENCL_SHIFT($0, long long)
OPENCL_SHIFT($0, unsigned) OPENCL_SHIFT($0, unsigned long) OPENCL_SHIFT($0, unsigned long long)
//@ {<<,>>}=
//+ $1
template <class U> OPENCL_INLINE Masked<U> operator$0(ShiftMask, U n) { return Masked<U>(n); }
template <class T, class U> OPENCL_INLINE T operator$0(T& a, Masked<U> n) { return a = a $1 opencl_mask $1 n.value; }
//?
