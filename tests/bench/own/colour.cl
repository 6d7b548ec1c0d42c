// Packed RGB to YCbCr with alpha, in fixed point, and to luminance in half.
//
//   bench kernel tests/bench/own/colour.cl -D N=65536 --arg 'in:3*N' out:N out:N --global N

__constant int3 matrix[3] = {(int3)(77, 150, 29), (int3)(-43, -85, 128), (int3)(128, -107, -21)};

int weigh(int3 rgb, int line) {
  const int3 terms = rgb * matrix[line];
  return (terms.x + terms.y + terms.z + 128) >> 8;
}

__kernel void convert(__global const uchar* packed, __global uchar4* ycbcr, __global half* luminance) {
  const size_t i = get_global_id(0);
  const int3 rgb = convert_int3(vload3(i, packed));
  int4 pixel = (int4)(weigh(rgb, 0), 128, 128, 255);
  pixel.yz += (int2)(weigh(rgb, 1), weigh(rgb, 2));
  ycbcr[i] = convert_uchar4_sat(pixel);
  const float3 linear = powr(convert_float3(rgb) / 255.0f, (float3)(2.2f));
  vstore_half(dot(linear, (float3)(0.2126f, 0.7152f, 0.0722f)), i, luminance);
}
