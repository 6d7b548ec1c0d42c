// Also takes two __local arguments, of 32 floats each.
#define WIDTH 8
#define BLOCKS 2
#define AT(p, i) (*(const __local float4*)((p) + (i)))

typedef __local float* Row;

inline float mirrored(const __local float* values, int i) { return values[31 - i]; }
float corner(local float tile[4][WIDTH]) { return tile[3][WIDTH - 1]; }

#pragma flopsmith resident_blocks BLOCKS
__attribute__((reqd_work_group_size(WIDTH, 2 + 2, 1))) __kernel void test(
    __global const float* restrict in, __global float* restrict out, __local float* restrict first,
    local float* const second) {
  __local float flat[32] __attribute__((aligned(16)));
  local float tile[4][WIDTH], total;
  const int id = get_global_id(1) * get_global_size(0) + get_global_id(0);
  const int me = get_local_id(1) * WIDTH + get_local_id(0);
  __local float(*rows)[WIDTH] = tile;
  Row row = flat;

  row[me] = in[id];
  rows[me / WIDTH][me % WIDTH] = in[id + 1];
  first[me] = in[id + 2];
  second[me] = in[id + 3];
  if (me == 0) total = in[id + 4];
  mem_fence(CLK_LOCAL_MEM_FENCE);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

  out += 64 * id;
  *(__global float4*)out = AT(flat, 4 * (me % 8));
  vstore4((float4)(mirrored(first, me), mirrored(second, me), corner(tile), total), 1, out);
  vstore2(vload2(me % 16, second), 4, out);
}

__kernel __attribute__((vec_type_hint(float4))) void __attribute__((reqd_work_group_size(32, 1, 1)))
other(__global float4* p) {
  p[0] = p[1];
}
