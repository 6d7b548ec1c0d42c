// Assignment to several components, and `?:` lane by lane.
typedef struct {
  float4 position;
  float lo;
} Body;

float4 doubled(float4 v) { return v + v; }

__kernel void test(__global const float* in, __global float4* out) {
  __local float4 shared[32];
  const int id = get_global_id(1) * get_global_size(0) + get_global_id(0);
  const int me = get_local_id(1) * 8 + get_local_id(0);
  out += 16 * id;
  float4 a = vload4(id, in), b = vload4(id + 1, in);

  a.xy = a.yx;
  a.wz += b.lo * 2;
  a.even *= 2;
  b.hi = a.lo = b.odd;
  (b.xyz).y -= 1;
  out[0] = a;
  out[1] = b;
  out[2] = 0;
  out[2].zx = a.xy;
  shared[me] = 1;
  shared[me].s13 = 4;
  shared[me].lo.hi = id;
  volatile __local float4* again = shared + me;
  *again = *again + 1;
  out[3] = *again;

  float16 wide = 0;
  wide.hi.odd = a;
  wide.s0A2c = b;
  wide.lo.hi.lo.x = 5;
  vstore16(wide, 1, (__global float*)out);
  float3 three = 1;
  three.hi = a.xy;
  three.odd += b.xy;
  out[8] = (float4)(three, (a.zw /= 2).x);

  int4 n = convert_int4(a);
  ++n.xy;
  n.zw <<= id;
  n.yz >>= (int2)(1, 33);
  n.lo ^= n.hi--;
  out[9] = as_float4(n & 0xFFFFFF | 0x3F000000);

  Body body = {a, 2};
  body.position.lo = body.lo;
  out[10] = body.position;
  out[11] = a > b ? a : b < 0 ? -b : 0.5f;
  out[12] = n ? 1.0f : 2.0f;
  out[13] = (doubled(a) >= 1 && !isnan(b)) ? doubled(b) : body.position.wzyx;
  // A scalar condition evaluates one side only.
  int calls = 0;
  out[14] = a.lo.lo > 0 ? (float4)(++calls) : (float4)(calls += 2);
  out[14].w = calls + (any(a > b) ? 10 : 20);
  out[15] = shuffle(a, as_uint4(n)) + shuffle2(a.lo, b.hi, (uint4)(id, 2, 7, 0));
}
