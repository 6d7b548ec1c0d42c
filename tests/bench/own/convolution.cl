// A 5 by 5 filter from constant memory, with clamped edges.
//
//   bench kernel tests/bench/own/convolution.cl --arg 'in:320*200' in:25:0..1 'out:320*200' --global 320x200

enum { RADIUS = 2, SIDE = 2 * RADIUS + 1 };

__kernel void convolve(__global const float* image, __constant float* weights, __global float* result) {
  const int width = get_global_size(0), height = get_global_size(1);
  const int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int dy = -RADIUS; dy <= RADIUS; dy++) {
    __global const float* line = image + clamp(y + dy, 0, height - 1) * width;
#pragma unroll
    for (int dx = -RADIUS; dx <= RADIUS; dx++)
      sum = fma(line[clamp(x + dx, 0, width - 1)], weights[(dy + RADIUS) * SIDE + dx + RADIUS], sum);
  }
  result[y * width + x] = sum;
}
