//! The class behind every vector type. Its operators and functions are friends and not templates, so that a
//! scalar operand widens to a vector. They take copies: a whole vector is loaded in one instruction, while lanes
//! read through a reference are loaded one by one.
//? Vector
//@ Vector
#define OPENCL_EACH(n) _Pragma("unroll") for (int i = 0; i < n; ++i)
template <class T, int N> struct Vector;
template <class T, int N> struct Lanes;
//@ opencl_target
template <class T, int N> struct Target;
//@ negated
template <class T> OPENCL_INLINE T negated(T a) { return -a; }
//@ negated\{int,long}
OPENCL_INLINE @1 negated(@1 a) { return 0 - u$1(a); }
//@ HalfOf
template <class T, int N> struct HalfOf { typedef Vector<T, (N + 1) / 2> Type; };
template <class T> struct HalfOf<T, 2> { typedef T Type; };
//@ LaneCount
template <class T> struct LaneCount { enum { value = 1 }; };
template <class T, int N> struct LaneCount<Vector<T, N> > { enum { value = N }; };
//! It keeps a literal of scalars alone with the constructor that can run at compile time.
//@ OnlyIf
template <bool Holds, class A> struct OnlyIf {};
template <class A> struct OnlyIf<true, A> { typedef OnlyIf Type; };
//@ initializer:array
#if __cplusplus < 201103L
#error Before C++11, an array of vectors is not filled up with zeros: compile with -std=c++11.
#endif

//! Lanes<T, N> holds the components under all their names.
//@ lanes:{2}
template <class T> struct __align__(2 * sizeof(T)) Lanes<T, 2> {
  union { T s0, x; }; union { T s1, y; };
  OPENCL_TRIVIAL(Lanes)
  OPENCL_CONSTEXPR Lanes(T a) : $[s#(a)]$ {}
  OPENCL_CONSTEXPR Lanes($[T a#]$) : $[s#(a#)]$ {}
};
//@ lanes:{3}
template <class T> struct __align__(4 * sizeof(T)) Lanes<T, 3> {
  union { T s0, x; }; union { T s1, y; }; union { T s2, z; };
  OPENCL_TRIVIAL(Lanes)
  OPENCL_CONSTEXPR Lanes(T a) : $[s#(a)]$ {}
  OPENCL_CONSTEXPR Lanes($[T a#]$) : $[s#(a#)]$ {}
};
//@ lanes:{4}
template <class T> struct __align__(4 * sizeof(T)) Lanes<T, 4> {
  union { T s0, x; }; union { T s1, y; }; union { T s2, z; }; union { T s3, w; };
  OPENCL_TRIVIAL(Lanes)
  OPENCL_CONSTEXPR Lanes(T a) : $[s#(a)]$ {}
  OPENCL_CONSTEXPR Lanes($[T a#]$) : $[s#(a#)]$ {}
};
//@ lanes:{8}
template <class T> struct __align__(8 * sizeof(T)) Lanes<T, 8> {
  union { T s0, x; }; union { T s1, y; }; union { T s2, z; }; union { T s3, w; };
  T s4, s5, s6, s7;
  OPENCL_TRIVIAL(Lanes)
  OPENCL_CONSTEXPR Lanes(T a) : $[s#(a)]$ {}
  OPENCL_CONSTEXPR Lanes($[T a#]$) : $[s#(a#)]$ {}
};
//@ lanes:{16}
template <class T> struct __align__(16 * sizeof(T)) Lanes<T, 16> {
  union { T s0, x; }; union { T s1, y; }; union { T s2, z; }; union { T s3, w; };
  T s4, s5, s6, s7, s8, s9;
  union { T sA, sa; }; union { T sB, sb; }; union { T sC, sc; };
  union { T sD, sd; }; union { T sE, se; }; union { T sF, sf; };
  OPENCL_TRIVIAL(Lanes)
  OPENCL_CONSTEXPR Lanes(T a) : $[s#(a)]$ {}
  OPENCL_CONSTEXPR Lanes($[T a#]$) : $[s#(a#)]$ {}
};

//@ Vector
template <class T, int N> struct Vector : Lanes<T, N> {
  OPENCL_TRIVIAL(Vector)
  OPENCL_CONSTEXPR Vector(T a) : Lanes<T, N>(a) {}
  OPENCL_INLINE T& operator[](int i) { return reinterpret_cast<T*>(this)[i]; }
  OPENCL_INLINE T operator[](int i) const { return reinterpret_cast<const T*>(this)[i]; }
//@ half
  OPENCL_INLINE Vector(typename AlsoWidens<T>::Type a) : Lanes<T, N>(T(a)) {}
//@ lanes:{width}
  OPENCL_CONSTEXPR Vector($[T a#]$) : Lanes<T, N>($[a#]$) {}
//@ parts:{2,3,4,5,6,7,8,9,10,11,12,13,14,15}
  template <$[class A#]$>
  OPENCL_INLINE Vector($[A# a#]$, typename OnlyIf<($1 < N), A0>::Type = (OnlyIf<true, A0>())) {
    (void)sizeof(char[$[LaneCount<A#>::value| + ]$ == N ? 1 : -1]);  // The parts must fill the vector.
    int at = 0;
    $[append_lanes(at, a#);| ]$
  }
//@ append_lanes
  OPENCL_INLINE void append_lanes(int& at, T a) { (*this)[at++] = a; }
  template <int M> OPENCL_INLINE void append_lanes(int& at, Vector<T, M> a) { OPENCL_EACH(M) (*this)[at++] = a[i]; }

//! As templates, these leave the plain copy trivial.
//@ volatile:vector
  template <int = 0> OPENCL_INLINE Vector(const volatile Vector& a) { OPENCL_EACH(N) (*this)[i] = reinterpret_cast<const volatile T*>(&a)[i]; }
  template <int = 0> OPENCL_INLINE void operator=(const Vector& a) volatile { OPENCL_EACH(N) reinterpret_cast<volatile T*>(this)[i] = a[i]; }
  template <int = 0> OPENCL_INLINE void operator=(const volatile Vector& a) volatile { *this = Vector(a); }
//@ opencl_target
  OPENCL_INLINE Target<T, N> opencl_target() { Target<T, N> r; OPENCL_EACH(N) r.lanes[i] = &(*this)[i]; return r; }
//! The results are const, so that the compiler refuses to assign to them.
//@ swizzle:{width}
//+ lanes:$1
  OPENCL_INLINE const Vector<T, $1> swizzle($[int i#]$) const { Vector a = *this; return Vector<T, $1>($[a[i#]]$); }
//@ half:{lo}\{i} half:{hi}\{i+(N+1)/2} half:{even}\{2*i} half:{odd}\{2*i+1}
//+ lanes:2 lanes:4 lanes:8
  OPENCL_INLINE const typename HalfOf<T, N>::Type $1() const {
    typename HalfOf<T, N>::Type r;
    OPENCL_EACH((N + 1) / 2) reinterpret_cast<T*>(&r)[i] = (*this)[($2) % N];
    return r;
  }

//= arithmetic + - * / % & | ^
//! Those that half has packed instructions for are defined further on.
//@ +\{add} -\{sub} *\{mul}
  friend OPENCL_INLINE Vector operator$0(Vector a, Vector b) { return $1_lanes(a, b); }
//@ fma mad
  friend OPENCL_INLINE Vector $0(Vector a, Vector b, Vector c) { return $0_lanes(a, b, c); }
//@ / % & | ^
  friend OPENCL_INLINE Vector operator$0(Vector a, Vector b) { OPENCL_EACH(N) a[i] $0= b[i]; return a; }
//@ {arithmetic}= {<<,>>}=
//+ $1
  OPENCL_INLINE Vector& operator$0(Vector b) { return *this = *this $1 b; }
//@ + ~
  friend OPENCL_INLINE Vector operator$0(Vector a) { OPENCL_EACH(N) a[i] = $0a[i]; return a; }
//@ -
  friend OPENCL_INLINE Vector operator-(Vector a) { OPENCL_EACH(N) a[i] = negated(a[i]); return a; }
//@ ++\{add} --\{sub}
  OPENCL_INLINE Vector& operator$0() { return *this = $1_lanes(*this, Vector(T(1))); }
  OPENCL_INLINE Vector operator$0(int) { Vector old = *this; $0*this; return old; }
//@ << >>
  OPENCL_INLINE Vector operator$0(Vector n) const { return operator$0 <T>(n); }
  template <class U> OPENCL_INLINE Vector operator$0(Vector<U, N> n) const {
    Vector r = *this;
    OPENCL_EACH(N) r[i] = r[i] $0 (n[i] & (8 * sizeof(T) - 1));
    return r;
  }
//@ opencl_mask\{<<,>>}
  OPENCL_INLINE Vector operator$1(ShiftMask) const { return *this; }

//@ Truth
  typedef Vector<typename Integers<sizeof(T)>::Signed, N> Truth;  // True is -1 in each lane.
//@ < > <= >= == != && ||
  friend OPENCL_INLINE Truth operator$0(Vector a, Vector b) { Truth r; OPENCL_EACH(N) r[i] = -(a[i] $0 b[i]); return r; }
//@ !
  friend OPENCL_INLINE Truth operator!(Vector a) { Truth r; OPENCL_EACH(N) r[i] = -!a[i]; return r; }

//@ {unary}
  friend OPENCL_INLINE Vector $0(Vector a) { OPENCL_EACH(N) a[i] = $0(a[i]); return a; }
//@ {binary}
  friend OPENCL_INLINE Vector $0(Vector a, Vector b) { OPENCL_EACH(N) a[i] = $0(a[i], b[i]); return a; }
//@ {ternary}
  friend OPENCL_INLINE Vector $0(Vector a, Vector b, Vector c) { OPENCL_EACH(N) a[i] = $0(a[i], b[i], c[i]); return a; }
//@ {unary_test}
  friend OPENCL_INLINE Truth $0(Vector a) { Truth r; OPENCL_EACH(N) r[i] = -$0(a[i]); return r; }
//@ {binary_test}
  friend OPENCL_INLINE Truth $0(Vector a, Vector b) { Truth r; OPENCL_EACH(N) r[i] = -$0(a[i], b[i]); return r; }
//@ ldexp pown rootn
  friend OPENCL_INLINE Vector $0(Vector a, Vector<int, N> n) { OPENCL_EACH(N) a[i] = $0(a[i], n[i]); return a; }
//@ select
  template <class C> friend OPENCL_INLINE Vector select(Vector a, Vector b, Vector<C, N> c) {
    OPENCL_EACH(N) a[i] = c[i] >> (8 * sizeof(C) - 1) ? b[i] : a[i];
    return a;
  }
//@ Magnitude
  typedef Vector<typename Integers<sizeof(T)>::Unsigned, N> Magnitude;
//@ abs
  friend OPENCL_INLINE Magnitude abs(Vector a) { Magnitude r; OPENCL_EACH(N) r[i] = abs(a[i]); return r; }
//@ abs_diff
  friend OPENCL_INLINE Magnitude $0(Vector a, Vector b) { Magnitude r; OPENCL_EACH(N) r[i] = $0(a[i], b[i]); return r; }
//@ Vector
};
//?
