void check(V a, V b, V c, WIDE(int) n, __global Result* out) {
  INTEGER(abs(a));
  INTEGER(clz(a));
  INTEGER(popcount(a));
  INTEGER(abs_diff(a, b));
  INTEGER(add_sat(a, b));
  INTEGER(sub_sat(a, b));
  INTEGER(hadd(a, b));
  INTEGER(rhadd(a, b));
  INTEGER(mul_hi(a, b));
  INTEGER(rotate(a, b));
  INTEGER(min(a, b));
  INTEGER(max(a, b));
  INTEGER(mad_sat(a, b, c));
  INTEGER(bitselect(a, b, c));
  INTEGER(select(a, b, c));
  INTEGER(mad_hi(a, b, (V)(c / (V)2)));
  INTEGER(clamp(a, min(b, c), max(b, c)));
  INTEGER(max(a, (T)3));
  INTEGER(select(a, b, AS(U)(c)));
  INTEGER((WIDE(int))(any(AS(S)(a)) + 2 * all(AS(S)(b))));
  INTEGER(a >> b);
  INTEGER(AS(U)(a) << b);
  const V chosen = a < b ? a : c;
  INTEGER(chosen);
  INTEGER(CONVERT(int, )(a && b || !c || c >= a));
#if BYTES < 8
  INTEGER(upsample(a, AS(U)(b)));
#endif
#if BYTES == 4
  INTEGER(mad24(a >> 16, b >> 17, mul24(c >> 20, a >> 20)));
#endif
}
