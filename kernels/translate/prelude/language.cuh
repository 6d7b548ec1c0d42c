//! What the passes write where C++ has no syntax for OpenCL C's. These need C++17.

//@ opencl_target
// The components on the left of an assignment.
template <class T, int N> struct ValueOf { typedef Vector<T, N> Type; };
template <class T> struct ValueOf<T, 1> { typedef T Type; };
template <class T, int N> struct Target {
  typedef typename ValueOf<T, N>::Type Value;
  T* lanes[N];
  template <class... I> OPENCL_INLINE Target<T, sizeof...(I)> swizzle(I... i) const { return {{lanes[i]...}}; }
  OPENCL_INLINE Value get() const { Value a; OPENCL_EACH(N) reinterpret_cast<T*>(&a)[i] = *lanes[i]; return a; }
  // Three lanes lack a fourth, which repeats the one before it here, and so must be written first.
  OPENCL_INLINE Value operator=(Value a) const { OPENCL_EACH(N) *lanes[N - 1 - i] = reinterpret_cast<T*>(&a)[N - 1 - i]; return a; }
//? opencl_target
//@ half:{lo}\{i} half:{hi}\{i+(N+1)/2} half:{even}\{2*i} half:{odd}\{2*i+1}
  OPENCL_INLINE Target<T, (N + 1) / 2> $1() const {
    Target<T, (N + 1) / 2> r;
    OPENCL_EACH((N + 1) / 2) r.lanes[i] = $2 < N ? lanes[$2] : r.lanes[0];
    return r;
  }
//@ {arithmetic}= {<<,>>}=
  template <class U> OPENCL_INLINE Value operator$0(U b) const { Value a = get(); a $0 b; return *this = a; }
//@ ++ --
  OPENCL_INLINE Value operator$0() const { Value a = get(); return *this = $0a; }
  OPENCL_INLINE Value operator$0(int) const { const Value old = get(); $0*this; return old; }
//@ opencl_target
};
//?

//@ opencl_choose
// `c ? a : b`. With a vector condition it selects lane by lane, and both sides are evaluated.
template <class T, int N> struct Widened { typedef Vector<T, N> Type; };
template <class T, int N> struct Widened<Vector<T, N>, N> { typedef Vector<T, N> Type; };
template <class C, class A, class B> OPENCL_INLINE auto opencl_choose(C c, A a, B b) { return c ? a() : b(); }
template <class C, int N, class A, class B> OPENCL_INLINE auto opencl_choose(Vector<C, N> c, A a, B b) {
  const typename Widened<decltype(true ? a() : b()), N>::Type yes = a(), no = b();
  return select(no, yes, c);
}

//@ initializer:narrowing
#pragma nv_diag_suppress 2361, 2362  // In C, the values in braces are converted as in an assignment.
//@ opencl_type
template <class T> using opencl_type = T;
//@ opencl_fields
// `{.name = value}`: the other fields are zero. NVRTC needs -default-device for these.
template <class Setter> struct Fields {
  Setter set;
  template <class T> OPENCL_CONSTEXPR operator T() const { T r{}; set(r); return r; }
};
template <class Setter> OPENCL_CONSTEXPR Fields<Setter> opencl_fields(Setter set) { return {set}; }
//@ opencl_set
template <class T> struct Same { typedef T Type; };
template <class T> OPENCL_CONSTEXPR void opencl_set(T& field, const typename Same<T>::Type& value) { field = value; }
template <class T, size_t N> OPENCL_CONSTEXPR void opencl_set(T (&field)[N], const typename Same<T[N]>::Type& value) {
  for (size_t i = 0; i < N; ++i) opencl_set(field[i], value[i]);
}

//@ opencl_pointer
// A void* converts to any pointer.
struct AnyPointer {
  const volatile void* address;
  template <class T> OPENCL_INLINE operator T*() const { return (T*)address; }
};
template <class T> OPENCL_INLINE T opencl_pointer(T a) { return a; }
OPENCL_INLINE AnyPointer opencl_pointer(void* p) { AnyPointer any_pointer = {p}; return any_pointer; }
OPENCL_INLINE AnyPointer opencl_pointer(const void* p) { return opencl_pointer((void*)p); }
