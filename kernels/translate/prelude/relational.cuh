//! Tests of scalars, which give 1 for true. Their vector forms give -1.
//= unary_test isfinite isinf isnan isnormal signbit
//= binary_test isequal isnotequal isgreater isgreaterequal isless islessequal islessgreater isordered isunordered
//= ternary bitselect

//@ isequal\{real}{a==b} isnotequal\{real}{a!=b} isgreater\{real}{a>b} isgreaterequal\{real}{a>=b} isless\{real}{a<b}
//@ islessequal\{real}{a<=b} islessgreater\{real}{a<b||a>b} isordered\{real}{a==a&&b==b} isunordered\{real}{a!=a||b!=b}
OPENCL_INLINE int $0($1 a, $1 b) { return $2; }
//@ isfinite\{real}{fabs(a)<INFINITY} isinf\{real}{fabs(a)==INFINITY} isnan\{real}{a!=a}
//@ signbit\{float}{reinterpret<int>(a)<0} signbit\{double}{reinterpret<ulong>(a)>>63}
OPENCL_INLINE int $0($1 a) { return $2; }
//@ isnormal\{float}{FLT} isnormal\{double}{DBL}
OPENCL_INLINE int $0($1 a) { return fabs(a) >= $2_MIN && isfinite(a); }

//@ any all
template <class T> OPENCL_INLINE int $0(T a) { return a < 0; }
//@ select\{number}
template <class C> OPENCL_INLINE @1 select(@1 a, @1 b, C c) { return c ? b : a; }
//@ bitselect\{integer}
OPENCL_INLINE @1 $0(@1 a, @1 b, @1 c) { return (a & ~c) | (b & c); }
//@ bitselect\{float}{uint} bitselect\{double}{ulong}
OPENCL_INLINE $1 $0($1 a, $1 b, $1 c) { return reinterpret<$1>($0(reinterpret<$2>(a), reinterpret<$2>(b), reinterpret<$2>(c))); }

//? half
//@ isnormal
OPENCL_INLINE int $0(half a) { return fabs(a) >= HALF_MIN && isfinite(a); }
//@ signbit
OPENCL_INLINE int $0(half a) { return a.bits >> 15; }
//@ select
template <class C> OPENCL_INLINE half select(half a, half b, C c) { return c ? b : a; }
//@ bitselect
OPENCL_INLINE half $0(half a, half b, half c) { a.bits = $0(a.bits, b.bits, c.bits); return a; }
//?
