//! Half precision, with no toolkit header. Its arithmetic needs compute capability 5.3.
//@ cl_khr_fp16
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 530
#define cl_khr_fp16 1
#endif

//@ half
struct half {
  unsigned short bits;
  OPENCL_TRIVIAL(half)
  OPENCL_INLINE half(double a) { asm("cvt.rn.f16.f64 %0, %1;" : "=h"(bits) : "d"(a)); }
//@ half\{float,int,uint,long,ulong}
  OPENCL_INLINE half(@1 a) { asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(float(a))); }
//@ half
  OPENCL_INLINE operator float() const { float r; asm("cvt.f32.f16 %0, %1;" : "=f"(r) : "h"(bits)); return r; }
  OPENCL_INLINE half operator-() const { half r; r.bits = bits ^ 0x8000; return r; }
//@ half\{+,-,*,/}
  template <class T> OPENCL_INLINE half& operator$1=(T b) { return *this = *this $1 b; }
//@ half
};
// Beside a half, an integer becomes a half. Beside a float or a double, the half is widened.
template <class T, class Result = half> struct StaysHalf {};
//@ half\{half,bool,char,uchar,short,ushort,int,uint,long,ulong}
template <class Result> struct StaysHalf<@1, Result> { typedef Result Type; };
//@ half
#define OPENCL_HALF_OPERATOR(op) template <class A, class B> \
  OPENCL_INLINE typename StaysHalf<A, typename StaysHalf<B>::Type>::Type operator op(A a, B b)
OPENCL_HALF_OPERATOR(/) { return float(half(a)) / float(half(b)); }
//! With no rounding named, the assembler may fuse them, unless --fmad=false forbids it.
//@ half\{+}{add} half\{-}{sub} half\{*}{mul}
OPENCL_HALF_OPERATOR($1) { half r; asm("$2.f16 %0, %1, %2;" : "=h"(r.bits) : "h"(half(a).bits), "h"(half(b).bits)); return r; }

//! The types of M_PI, M_PI_F and M_PI_H.
//@ opencl_real\{double} opencl_real_F\{float} opencl_real_H\{half}
typedef $1 $0;

//! C++ would not widen these to a vector, since that takes two conversions.
//@ AlsoWidens
template <class T> struct AlsoWidens { typedef half Type; };
template <> struct AlsoWidens<half> { typedef double Type; };

//! Two lanes of a vector in one register, as the packed instructions take them.
//@ load_pair
OPENCL_INLINE unsigned load_pair(const half* p) { unsigned r; memcpy(&r, p, sizeof r); return r; }
//@ store_pair
OPENCL_INLINE void store_pair(half* p, unsigned a) { memcpy(p, &a, sizeof a); }
