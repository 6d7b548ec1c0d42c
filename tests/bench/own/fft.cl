// One radix-2 pass of a Stockham FFT.
//
//   bench kernel tests/bench/own/fft.cl -D N=65536 --arg in:N out:N 256 --global N/2

#define TIMES(a, b) ((a).xx * (b) + (float2)(-(a).y, (a).y) * (b).yx)

float2 twiddle(int k, int span) {
  float cosine;
  const float sine = sincos(-M_PI_F * k / span, &cosine);
  return (float2)(cosine, sine);
}

__kernel void butterfly(__global const float2* in, __global float2* out, int span) {
  const int i = get_global_id(0), k = i % span;
  const float2 even = in[i], w = twiddle(k, span);
  const float2 odd = TIMES(w, in[i + get_global_size(0)]);
  out += 2 * (i - k) + k;
  out[0] = even + odd;
  out[span] = even - odd;
}
