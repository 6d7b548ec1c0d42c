// Relational, common and geometric functions, and the fast forms.
void check(V a, V b, V c, WIDE(int) n, __global Result* out) {
  INTEGER(isfinite(a));
  INTEGER(isinf(a));
  INTEGER(isnan(a));
  INTEGER(isnormal(a));
  INTEGER(isequal(a, b));
  INTEGER(isnotequal(a, b));
  INTEGER(isgreater(a, b));
  INTEGER(isgreaterequal(a, b));
  INTEGER(isless(a, b));
  INTEGER(islessequal(a, b));
  INTEGER(islessgreater(a, b));
  INTEGER(isordered(a, b));
  INTEGER(isunordered(a, b));
  EXACT(select(a, b, (WIDE(S))isless(a, c)));
  const V chosen = a > b ? c : b < 0 ? -b : 2;
  EXACT(chosen);

  // The rest is undefined, or loosely bounded, at the edges.
  a = isfinite(a) ? a : 1, b = isfinite(b) ? b : 2, c = isfinite(c) ? c : 3;
  EXACT(bitselect(a, b, c));
  EXACT(clamp(a, (T)-2, (T)3));
  REAL((V)length(a / 4), 8);
  REAL((V)distance(a / 8, b / 8), 8);
  REAL(normalize(a), 8);
  a = rint(clamp(a, (T)-20, (T)20) * 4) / 4 + 0, b = rint(clamp(b, (T)-20, (T)20) * 4) / 4 + 0;
  EXACT(mix(a, b, (T)0.25) + 0);
  REAL(smoothstep((T)-4, (T)4, a), 8);
  EXACT((V)dot(a, b) + 0);
#if W > 2
  EXACT(cross(a, b) + 0);
#endif
  WIDE(int) whole;
  EXACT(remquo(a * 8, fabs(b) + (T)0.25, &whole) + 0), INTEGER(whole);
  REAL(lgamma_r(a + (T)0.125, &whole) + 100, 32), INTEGER(whole);
#if BYTES == 4
  a = fabs(a) / 32 + 0.25f, b = fabs(b) / 8 + 1;
#define FAST(f, ...) REAL(native_##f(__VA_ARGS__), 16384), REAL(half_##f(__VA_ARGS__), 16384)
  FAST(cos, a);
  FAST(exp, a);
  FAST(exp10, a);
  FAST(exp2, a);
  FAST(log, a);
  FAST(log10, a);
  FAST(log2, a);
  FAST(recip, a);
  FAST(rsqrt, a);
  FAST(sin, a);
  FAST(sqrt, a);
  FAST(tan, a);
  FAST(divide, a, b);
  FAST(powr, a, b);
  REAL((V)(fast_length(a) + fast_distance(a, b)) + fast_normalize(a), 16384);
#endif
}
