//! The names of the vector types, the functions that do not map a vector to one of its own type, and those that
//! take halves two at a time.

//@ {type}{width}
//+ lanes:$2
typedef Vector<@1, $2> $0;

//? Vector
//@ any\{0}{|} all\{1}{&}
template <class T, int N> OPENCL_INLINE int $0(Vector<T, N> a) { int r = $1; OPENCL_EACH(N) r $2= a[i] < 0; return r; }
//@ ilogb
template <class T, int N> OPENCL_INLINE Vector<int, N> $0(Vector<T, N> a) { Vector<int, N> r; OPENCL_EACH(N) r[i] = $0(a[i]); return r; }
//@ nan\{uint}{float} nan\{ulong}{double}
template <int N> OPENCL_INLINE Vector<$2, N> $0(Vector<$1, N> a) { Vector<$2, N> r; OPENCL_EACH(N) r[i] = $0(a[i]); return r; }
//@ {fract,modf,sincos}\{T} {frexp,lgamma_r}\{int}
template <class T, int N> OPENCL_INLINE Vector<T, N> $0(Vector<T, N> a, Vector<$2, N>* p) {
  OPENCL_EACH(N) a[i] = $0(a[i], &(*p)[i]);
  return a;
}
//@ remquo
template <class T, int N> OPENCL_INLINE Vector<T, N> $0(Vector<T, N> a, Vector<T, N> b, Vector<int, N>* p) {
  OPENCL_EACH(N) a[i] = $0(a[i], b[i], &(*p)[i]);
  return a;
}
//@ upsample\{char}{short}{uchar} upsample\{uchar}{ushort}{uchar} upsample\{short}{int}{ushort}
//@ upsample\{ushort}{uint}{ushort} upsample\{int}{long}{uint} upsample\{uint}{ulong}{uint}
template <int N> OPENCL_INLINE Vector<@2, N> $0(Vector<@1, N> a, Vector<$3, N> b) {
  Vector<@2, N> r;
  OPENCL_EACH(N) r[i] = $0(a[i], b[i]);
  return r;
}
//@ shuffle
template <class T, int N, class U, int M> OPENCL_INLINE Vector<T, M> $0(Vector<T, N> a, Vector<U, M> mask) {
  Vector<T, M> r;
  OPENCL_EACH(M) r[i] = a[mask[i] % N];
  return r;
}
//@ shuffle2
template <class T, int N, class U, int M> OPENCL_INLINE Vector<T, M> $0(Vector<T, N> a, Vector<T, N> b, Vector<U, M> mask) {
  Vector<T, M> r;
  OPENCL_EACH(M) r[i] = mask[i] & N ? b[mask[i] % N] : a[mask[i] % N];
  return r;
}
//?

//@ {add}_lanes\{+} {sub}_lanes\{-} {mul}_lanes\{*}
template <class T, int N> OPENCL_INLINE Vector<T, N> $0(Vector<T, N> a, Vector<T, N> b) { OPENCL_EACH(N) a[i] $2= b[i]; return a; }
//! OpenCL's compilers let the lanes of a vector wrap, where C++ may assume that a signed one does not.
//@ {add}_lanes\{+}{int,long} {sub}_lanes\{-}{int,long} {mul}_lanes\{*}{int,long}
template <int N> OPENCL_INLINE Vector<@3, N> $0(Vector<@3, N> a, Vector<@3, N> b) { OPENCL_EACH(N) a[i] = u$3(a[i]) $2 b[i]; return a; }
//@ {fma,mad}_lanes
template <class T, int N> OPENCL_INLINE Vector<T, N> $0(Vector<T, N> a, Vector<T, N> b, Vector<T, N> c) {
  OPENCL_EACH(N) a[i] = $1(a[i], b[i], c[i]);
  return a;
}
//? half
//@ {add}_lanes\{+} {sub}_lanes\{-} {mul}_lanes\{*}
template <int N> OPENCL_INLINE Vector<half, N> $0(Vector<half, N> a, Vector<half, N> b) {
  OPENCL_EACH(N / 2) {
    unsigned r;
    asm("$1.f16x2 %0, %1, %2;" : "=r"(r) : "r"(load_pair(&a[2 * i])), "r"(load_pair(&b[2 * i])));
    store_pair(&a[2 * i], r);
  }
  if (N == 3) a[N - 1] $2= b[N - 1];
  return a;
}
//@ {fma,mad}_lanes
template <int N> OPENCL_INLINE Vector<half, N> $0(Vector<half, N> a, Vector<half, N> b, Vector<half, N> c) {
  OPENCL_EACH(N / 2) {
    unsigned r;
    asm("fma.rn.f16x2 %0, %1, %2, %3;" : "=r"(r) : "r"(load_pair(&a[2 * i])), "r"(load_pair(&b[2 * i])), "r"(load_pair(&c[2 * i])));
    store_pair(&a[2 * i], r);
  }
  if (N == 3) a[N - 1] = $1(a[N - 1], b[N - 1], c[N - 1]);
  return a;
}
//?
