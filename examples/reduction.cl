// One sum for each chunk of 4096 floats, through local memory. The reference has one work-item a chunk.
//
//   bench kernel examples/reduction.cl -D N=16777216 -D GROUP=64,256 --arg in:N/4 out:N/CHUNK local:GROUP \
//     --global 'N/CHUNK*GROUP' --local GROUP --bytes buffers --reference in_order@N/CHUNK

#define CHUNK 4096

__kernel void tree(__global const float4* values, __global float* sums, __local float* partial) {
  const uint item = get_local_id(0), items = get_local_size(0);
  values += get_group_id(0) * (CHUNK / 4);

  float4 own = (float4)(0.0f);
  for (uint i = item; i < CHUNK / 4; i += items) own += values[i];
  partial[item] = dot(own, (float4)(1.0f));
  for (uint stride = items / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < stride) partial[item] += partial[item + stride];
  }
  if (item == 0) sums[get_group_id(0)] = partial[0];
}

__kernel void in_order(__global const float* values, __global float* sums) {
  const size_t chunk = get_global_id(0);
  float sum = 0.0f;
  for (int i = 0; i < CHUNK; ++i) sum += values[chunk * CHUNK + i];
  sums[chunk] = sum;
}
