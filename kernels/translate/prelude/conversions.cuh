//! Conversions, and loads and stores of vectors and halves.
//= rounding _rte _rtz _rtp _rtn

//@ as_{type}
template <class T> OPENCL_INLINE @1 $0(T a) { return reinterpret<@1>(a); }
//@ as_{type}{width}
template <class T> OPENCL_INLINE $1$2 $0(T a) { return reinterpret<$1$2>(a); }

//! A real is made whole before it becomes an integer.
//@ whole_rte\{rint} whole_rtz\{trunc} whole_rtp\{ceil} whole_rtn\{floor}
template <class T> OPENCL_INLINE T $0(T a) { return a; }
OPENCL_INLINE float $0(float a) { return $1(a); }
OPENCL_INLINE double $0(double a) { return $1(a); }
//@ saturated\{real}
template <class To> OPENCL_INLINE To saturated($1 a) {
  return a != a ? To(0) : a <= $1(Limits<To>::least) ? To(Limits<To>::least) : a >= $1(Limits<To>::most) ? To(Limits<To>::most) : To(a);
}
//? half
//@ whole{rounding}
OPENCL_INLINE float $0(half a) { return $0(float(a)); }
//@ saturated
template <class To> OPENCL_INLINE To saturated(half a) { return saturated<To>(float(a)); }
//?

//@ convert_{type} convert_{half,float,double}_rte
template <class T> OPENCL_INLINE @1 $0(T a) { return static_cast<@1>(a); }
//@ convert_{integer}_sat
template <class T> OPENCL_INLINE @1 $0(T a) { return saturated<@1>(a); }
//@ convert_{integer}{,_sat}{rounding}
template <class T> OPENCL_INLINE @1 $0(T a) { return convert_$1$2(whole$3(a)); }

//! A double holds every value but those of the 64-bit integers.
//@ convert_{real}_rtz\{rz} convert_{real}_rtp\{ru} convert_{real}_rtn\{rd}
OPENCL_INLINE $1 $0(long long a) { return __ll2$1_$2(a); }
OPENCL_INLINE $1 $0(ulong a) { return __ull2$1_$2(a); }
template <class T> OPENCL_INLINE $1 $0(T a) { return sizeof($1) == 8 ? double(a) : __double2float_$2(a); }
//@ convert_half{_rtz}\{rz} convert_half{_rtp}\{rp} convert_half{_rtn}\{rm}
template <class T> OPENCL_INLINE half $0(T a) { half r; asm("cvt.$2.f16.f32 %0, %1;" : "=h"(r.bits) : "f"(convert_float$1(a))); return r; }

//@ convert_{type}{width}{,_rte,_rtz,_rtp,_rtn} convert_{integer}{width}{_sat,_sat_rte,_sat_rtz,_sat_rtp,_sat_rtn}
template <class T> OPENCL_INLINE $1$2 $0(Vector<T, $2> a) { $1$2 r; OPENCL_EACH($2) r[i] = convert_$1$3(a[i]); return r; }

//@ vload{width}
//+ lanes:$1
template <class T> OPENCL_INLINE Vector<T, $1> $0(size_t n, const T* p) { Vector<T, $1> r; OPENCL_EACH($1) r[i] = p[n * $1 + i]; return r; }
//@ vstore{width}
//+ lanes:$1
template <class T> OPENCL_INLINE void $0(Vector<T, $1> a, size_t n, T* p) { OPENCL_EACH($1) p[n * $1 + i] = a[i]; }

//! The aligned forms give three halves the room of four.
//@ vload_half
OPENCL_INLINE float $0(size_t n, const half* p) { return p[n]; }
//@ vload_half{width}\{0} vloada_half{2,4,8,16}\{0} vloada_half{3}\{1}
OPENCL_INLINE float$1 $0(size_t n, const half* p) { float$1 r; OPENCL_EACH($1) r[i] = p[n * ($1 + $2) + i]; return r; }
//@ vstore_half{,_rte,_rtz,_rtp,_rtn}
template <class T> OPENCL_INLINE void $0(T a, size_t n, half* p) { p[n] = convert_half$1(a); }
//@ vstore_half{width}{,_rte,_rtz,_rtp,_rtn}\{0} vstorea_half{2,4,8,16}{,_rte,_rtz,_rtp,_rtn}\{0}
//@ vstorea_half{3}{,_rte,_rtz,_rtp,_rtn}\{1}
template <class T> OPENCL_INLINE void $0(Vector<T, $1> a, size_t n, half* p) { OPENCL_EACH($1) p[n * ($1 + $3) + i] = convert_half$2(a[i]); }
