//! The names of the vector types, the functions that do not map a vector to one of its own type, and those that
//! take halves two at a time.

//@ {type}{width}
//+ lanes:$2
typedef Vector<@1, $2> $0;

//@ vload{width}
//+ lanes:$1
template <class T> OPENCL_INLINE Vector<T, $1> $0(size_t n, const T* p) { Vector<T, $1> r; OPENCL_EACH($1) r[i] = p[n * $1 + i]; return r; }
//@ vstore{width}
//+ lanes:$1
template <class T> OPENCL_INLINE void $0(Vector<T, $1> a, size_t n, T* p) { OPENCL_EACH($1) p[n * $1 + i] = a[i]; }

//@ convert_{type}{width}
template <class T> OPENCL_INLINE $1$2 $0(Vector<T, $2> a) { $1$2 r; OPENCL_EACH($2) r[i] = static_cast<@1>(a[i]); return r; }
//@ as_{type}{width}
template <class T> OPENCL_INLINE $1$2 $0(T a) { return reinterpret<$1$2>(a); }

//? Vector
//@ dot
template <class T, int N> OPENCL_INLINE T dot(Vector<T, N> a, Vector<T, N> b) {
  T sum = a[0] * b[0];
  OPENCL_EACH(N - 1) sum += a[i + 1] * b[i + 1];
  return sum;
}
//@ abs
template <class T, int N> OPENCL_INLINE Vector<typename Integers<sizeof(T)>::Unsigned, N> abs(Vector<T, N> a) {
  Vector<typename Integers<sizeof(T)>::Unsigned, N> r;
  OPENCL_EACH(N) r[i] = abs(a[i]);
  return r;
}
//@ any\{0}{|} all\{1}{&}
template <class T, int N> OPENCL_INLINE int $0(Vector<T, N> a) { int r = $1; OPENCL_EACH(N) r $2= a[i] < 0; return r; }
//@ select
template <class T, class C, int N> OPENCL_INLINE Vector<T, N> select(Vector<T, N> a, Vector<T, N> b, Vector<C, N> c) {
  OPENCL_EACH(N) a[i] = c[i] >> (8 * sizeof(C) - 1) ? b[i] : a[i];
  return a;
}
//?

//@ {add}_lanes\{+} {sub}_lanes\{-} {mul}_lanes\{*}
template <class T, int N> OPENCL_INLINE Vector<T, N> $0(Vector<T, N> a, Vector<T, N> b) { OPENCL_EACH(N) a[i] $2= b[i]; return a; }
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
