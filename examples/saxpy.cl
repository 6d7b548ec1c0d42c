// y = a x + y, in place. Memory is its only limit.
//
//   bench kernel examples/saxpy.cl -D N=16777216 --arg inout:N in:N 2.5 --global N --flops '2*N'

__kernel void saxpy(__global float* y, __global const float* x, float a) {
  const size_t i = get_global_id(0);
  y[i] = a * x[i] + y[i];
}
