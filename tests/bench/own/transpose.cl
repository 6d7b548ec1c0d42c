// A transpose through a padded tile, on sizes that are no multiple of it.
//
//   bench kernel tests/bench/own/transpose.cl --arg 'in:500*300:index' 'out:500*300' 500,300 \
//     --global 'round_up(500,TILE),round_up(300,TILE)' --local TILE,TILE

#define TILE 16

__kernel void transpose(__global const float* in, __global float* out, int2 size) {
  __local float tile[TILE][TILE + 1];
  const int2 item = (int2)(get_local_id(0), get_local_id(1));
  const int2 corner = (int2)(get_group_id(0), get_group_id(1)) * TILE;
  const int2 from = corner + item, to = corner.yx + item;
  if (all(from < size)) tile[item.y][item.x] = in[mad24(from.y, size.x, from.x)];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (all(to < size.yx)) out[mad24(to.y, size.y, to.x)] = tile[item.x][item.y];
}
