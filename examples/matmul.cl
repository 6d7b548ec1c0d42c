// A tiled product of square matrices. The tile's size is swept, and a plain kernel is the reference.
//
//   bench kernel examples/matmul.cl -D N=512 -D TILE=8,16,32 --arg 'in:N*N' 'in:N*N' 'out:N*N' N \
//     --global N,N --flops '2*N^3' --reference plain

#ifndef TILE
#define TILE 16
#endif

__kernel __attribute__((reqd_work_group_size(TILE, TILE, 1)))
void tiled(__global const float* a, __global const float* b, __global float* c, int n) {
  __local float a_tile[TILE][TILE];
  __local float b_tile[TILE][TILE];
  const int x = get_local_id(0), y = get_local_id(1);
  const int column = get_global_id(0), row = get_global_id(1);

  float sum = 0.0f;
  for (int start = 0; start < n; start += TILE) {
    a_tile[y][x] = a[row * n + start + x];
    b_tile[y][x] = b[(start + y) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; ++k) sum = mad(a_tile[y][k], b_tile[k][x], sum);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + column] = sum;
}

__kernel void plain(__global const float* a, __global const float* b, __global float* c, int n) {
  const int column = get_global_id(0), row = get_global_id(1);
  float sum = 0.0f;
  for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}
