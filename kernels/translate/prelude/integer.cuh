//! Integer functions of scalars. They are overloads and not templates, so that an enumerator or a comparison counts
//! as an int, as it does in C.
//= unary clz ctz popcount
//= binary add_sat sub_sat hadd rhadd mul_hi mul24 rotate
//= ternary mad_hi mad_sat mad24

//@ Limits
template <class T> struct Limits {
  static const bool is_signed = T(-1) < T(1);
  static const T most = T(~0ULL >> (64 - 8 * sizeof(T) + is_signed));
  static const T least = T(~most);
};
//@ saturated
template <class To, class T> OPENCL_INLINE To saturated(T a) {
  if (a < T(1)) return (long long)a < (long long)Limits<To>::least ? To(Limits<To>::least) : To(a);
  return ulong(a) > ulong(Limits<To>::most) ? To(Limits<To>::most) : To(a);
}

//@ abs\{char,short,int,long}
OPENCL_INLINE u$1 abs(@1 a) { return a < 0 ? 0 - u$1(a) : u$1(a); }
OPENCL_INLINE u$1 abs(u$1 a) { return a; }
//@ abs_diff\{char,short,int,long}
OPENCL_INLINE u$1 $0(@1 a, @1 b) { return a < b ? u$1(b) - u$1(a) : u$1(a) - u$1(b); }
OPENCL_INLINE u$1 $0(u$1 a, u$1 b) { return a < b ? b - a : a - b; }
//@ add_sat\{char,short,int,long}
OPENCL_INLINE u$1 $0(u$1 a, u$1 b) { return u$1(a + b) < a ? u$1(-1) : u$1(a + b); }
OPENCL_INLINE @1 $0(@1 a, @1 b) {
  const @1 r = u$1(a) + u$1(b);
  return ((a ^ r) & (b ^ r)) < 0 ? Limits<@1>::most ^ -(a < 0) : r;
}
//@ sub_sat\{char,short,int,long}
OPENCL_INLINE u$1 $0(u$1 a, u$1 b) { return a < b ? 0 : a - b; }
OPENCL_INLINE @1 $0(@1 a, @1 b) {
  const @1 r = u$1(a) - u$1(b);
  return ((a ^ r) & (a ^ b)) < 0 ? Limits<@1>::most ^ -(a < 0) : r;
}
//@ hadd\{integer}{&} rhadd\{integer}{|}
OPENCL_INLINE @1 $0(@1 a, @1 b) { return (a >> 1) + (b >> 1) + ((a $2 b) & 1); }

//@ clz\{char,short,int}
OPENCL_INLINE u$1 $0(u$1 a) { return __clz(a) - (32 - 8 * sizeof a); }
//@ clz
OPENCL_INLINE ulong $0(ulong a) { return __clzll(a); }
//@ popcount\{char,short,int}
OPENCL_INLINE u$1 $0(u$1 a) { return __popc(a); }
//@ popcount
OPENCL_INLINE ulong $0(ulong a) { return __popcll(a); }
//@ ctz\{char,short,int,long}
OPENCL_INLINE u$1 $0(u$1 a) { return popcount(u$1(~a & (a - 1))); }
//@ {clz,ctz,popcount}\{char,short,int,long}
OPENCL_INLINE @2 $0(@2 a) { return $0(u$2(a)); }
//@ rotate\{char,short,int,long}
OPENCL_INLINE u$1 $0(u$1 a, u$1 n) { return a << (n & (8 * sizeof a - 1)) | a >> ((0 - n) & (8 * sizeof a - 1)); }
OPENCL_INLINE @1 $0(@1 a, @1 n) { return $0(u$1(a), u$1(n)); }
//@ upsample\{char}{short}{uchar} upsample\{uchar}{ushort}{uchar} upsample\{short}{int}{ushort}
//@ upsample\{ushort}{uint}{ushort} upsample\{int}{long}{uint} upsample\{uint}{ulong}{uint}
OPENCL_INLINE @2 $0(@1 a, $3 b) { return ulong(a) << 8 * sizeof b | b; }

//@ mul24\{int,uint}
OPENCL_INLINE $1 mul24($1 a, $1 b) { return a * b; }
//@ mad24\{int,uint}
OPENCL_INLINE $1 mad24($1 a, $1 b, $1 c) { return a * b + c; }
//@ mul_hi\{char,short}{int} mul_hi\{uchar,ushort}{uint}
OPENCL_INLINE @1 $0(@1 a, @1 b) { return $2(a) * b >> 8 * sizeof a; }
//@ mul_hi\{int}{__mulhi} mul_hi\{uint}{__umulhi} mul_hi\{long}{__mul64hi} mul_hi\{ulong}{__umul64hi}
OPENCL_INLINE @1 $0(@1 a, @1 b) { return $2(a, b); }
//@ mad_hi\{integer}
OPENCL_INLINE @1 $0(@1 a, @1 b, @1 c) { return ulong(mul_hi(a, b)) + c; }
//@ mad_sat\{char,short,int}{long} mad_sat\{uchar,ushort,uint}{ulong}
OPENCL_INLINE @1 $0(@1 a, @1 b, @1 c) { return saturated<@1>((@2)a * b + c); }
//@ mad_sat
OPENCL_INLINE ulong $0(ulong a, ulong b, ulong c) { return mul_hi(a, b) != 0 ? ~0ULL : add_sat(a * b, c); }
OPENCL_INLINE long long $0(long long a, long long b, long long c) {
  const long long low = ulong(a) * ulong(b) + c;
  const long long high = mul_hi(a, b) - (c < 0) + (ulong(low) < ulong(c));
  return high == low >> 63 ? low : Limits<long long>::most ^ high >> 63;
}
