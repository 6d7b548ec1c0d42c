// Counts bytes with atomics. It adds to its bins, so they are inout and start as zeros.
//
//   bench kernel examples/histogram.cl -D N=4194304 --arg in:N N inout:BINS:zeros \
//     --global 65536 --bytes N --reference direct

#define BINS 256

__kernel void privatised(__global const uchar* bytes, uint count, __global uint* bins) {
  __local uint own[BINS];
  for (uint bin = get_local_id(0); bin < BINS; bin += get_local_size(0)) own[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = get_global_id(0); i < count; i += get_global_size(0)) atomic_inc(&own[bytes[i]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint bin = get_local_id(0); bin < BINS; bin += get_local_size(0)) atomic_add(&bins[bin], own[bin]);
}

__kernel void direct(__global const uchar* bytes, uint count, __global uint* bins) {
  for (uint i = get_global_id(0); i < count; i += get_global_size(0)) atomic_inc(&bins[bytes[i]]);
}
