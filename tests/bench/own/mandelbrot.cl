// Escape times. The orbit is chaotic, so each operation is pinned down with fma.
//
//   bench kernel tests/bench/own/mandelbrot.cl --arg 'out:256*192' -2,-1.125 3/256 200 --global 256,192

typedef float2 complex_t;

complex_t square_plus(complex_t z, complex_t c) {
  return (complex_t)(fma(z.x, z.x, fma(-z.y, z.y, c.x)), fma(2.0f * z.x, z.y, c.y));
}

__kernel void escape(__global ushort* steps, float2 corner, float pixel, ushort limit) {
  const uint2 p = (uint2)(get_global_id(0), get_global_id(1));
  const complex_t c = fma(convert_float2(p), (float2)pixel, corner);
  complex_t z = c;
  ushort n = 0;
  while (n < limit && fma(z.x, z.x, z.y * z.y) <= 4.0f) {
    z = square_plus(z, c);
    n++;
  }
  steps[p.y * get_global_size(0) + p.x] = n;
}
