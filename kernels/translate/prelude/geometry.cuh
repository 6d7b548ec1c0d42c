//! Geometric functions. They work lane by lane, since a vector has only the operators that the source uses.
//@ dot\{real}
OPENCL_INLINE $1 $0($1 a, $1 b) { return a * b; }
//@ {,fast_}length\{real}
OPENCL_INLINE $2 $0($2 a) { return fabs(a); }
//@ {,fast_}distance\{real}
OPENCL_INLINE $2 $0($2 a, $2 b) { return fabs(a - b); }
//@ {,fast_}normalize\{real}
OPENCL_INLINE $2 $0($2 a) { return a > 0 ? 1 : a < 0 ? -1 : a; }
//? half
//@ dot distance
OPENCL_INLINE half $0(half a, half b) { return $0(float(a), float(b)); }
//@ length normalize
OPENCL_INLINE half $0(half a) { return $0(float(a)); }

//? Vector
//@ dot
template <class T, int N> OPENCL_INLINE T dot(Vector<T, N> a, Vector<T, N> b) {
  T sum = a[0] * b[0];
  OPENCL_EACH(N - 1) sum += a[i + 1] * b[i + 1];
  return sum;
}
//@ cross
template <class T, int N> OPENCL_INLINE Vector<T, N> cross(Vector<T, N> a, Vector<T, N> b) {
  Vector<T, N> r = T(0);
  OPENCL_EACH(3) r[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
  return r;
}
//@ divide_by_largest
// For squares that overflow or vanish. Returns the largest magnitude.
template <class T, int N> OPENCL_INLINE T divide_by_largest(Vector<T, N>& a) {
  T largest = 0;
  OPENCL_EACH(N) largest = fmax(largest, fabs(a[i]));
  if (largest != 0) OPENCL_EACH(N) a[i] = isinf(a[i]) ? copysign(T(1), a[i]) : T(a[i] / largest);
  return largest;
}
//@ length
template <class T, int N> OPENCL_INLINE T length(Vector<T, N> a) {
  if (isnormal(dot(a, a))) return sqrt(dot(a, a));
  const T largest = divide_by_largest(a);
  return largest * sqrt(dot(a, a));
}
//@ fast_length
template <class T, int N> OPENCL_INLINE T fast_length(Vector<T, N> a) { return sqrt(dot(a, a)); }
//@ {,fast_}distance
template <class T, int N> OPENCL_INLINE T $0(Vector<T, N> a, Vector<T, N> b) { OPENCL_EACH(N) a[i] -= b[i]; return $1length(a); }
//@ fast_normalize
template <class T, int N> OPENCL_INLINE Vector<T, N> fast_normalize(Vector<T, N> a) {
  const T squares = dot(a, a), scale = squares == 0 ? T(1) : rsqrt(squares);
  OPENCL_EACH(N) a[i] *= scale;
  return a;
}
//@ normalize
template <class T, int N> OPENCL_INLINE Vector<T, N> normalize(Vector<T, N> a) {
  if (!isnormal(dot(a, a))) divide_by_largest(a);
  return fast_normalize(a);
}
//?
