#define ROUNDINGS(PUT_AS, type, sat) \
  PUT_AS(CONVERT(type, sat##_rte)(a)), PUT_AS(CONVERT(type, sat##_rtz)(a)), \
  PUT_AS(CONVERT(type, sat##_rtp)(a)), PUT_AS(CONVERT(type, sat##_rtn)(a))

void check(V a, V b, V c, WIDE(int) n, __global Result* out) {
  INTEGER(CONVERT(char, _sat)(a));
  INTEGER(CONVERT(uchar, _sat)(a));
  INTEGER(CONVERT(short, _sat)(a));
  INTEGER(CONVERT(ushort, _sat)(a));
  INTEGER(CONVERT(int, _sat)(a));
  INTEGER(CONVERT(uint, _sat)(a));
  INTEGER(CONVERT(long, _sat)(a));
  INTEGER(CONVERT(ulong, _sat)(a));
  ROUNDINGS(INTEGER, uchar, _sat);
  ROUNDINGS(INTEGER, int, _sat);
  ROUNDINGS(INTEGER, long, _sat);
  ROUNDINGS(EXACT, float, );
  ROUNDINGS(EXACT, double, );
  a = select((V)0, a, AS(S)((WIDE(S))(a > (V)0 && a < (V)100)));
  ROUNDINGS(INTEGER, short, );
}
