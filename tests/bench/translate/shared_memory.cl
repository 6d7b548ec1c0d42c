// Atomics, copies by the work-group, and halves in memory. No result depends on the order of the work-items.
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

#define ALL(prefix, p, value)                          \
  prefix##_add(p, value), prefix##_sub(p + 1, value);  \
  prefix##_inc(p + 2), prefix##_dec(p + 3);            \
  prefix##_min(p + 4, value), prefix##_max(p + 5, value); \
  prefix##_or(p + 6, value), prefix##_xor(p + 7, value);  \
  if (me == 0) prefix##_xchg(p + 8, value), prefix##_and(p + 8, 0x7F0F)

void add_real(volatile __global float* sum, float value) {
  uint seen = as_uint(*sum), expected;
  do {
    expected = seen;
    seen = atomic_cmpxchg((volatile __global uint*)sum, expected, as_uint(as_float(expected) + value));
  } while (seen != expected);
}

__kernel void test(__global const float* in, __global int* out) {
  __local int counts[32];
  __local ulong wide[16];
  __local float copied[64];
  const int me = get_local_id(1) * 8 + get_local_id(0);
  const int group = get_group_id(1) * 2 + get_group_id(0);
  const int value = 4 * in[32 * group + me];
  out += 2048 * group;

  counts[me] = 0;
  if (me < 16) wide[me] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  ALL(atomic, counts, value);
  ALL(atom, wide, (ulong)value << 30);
  ALL(atomic, (volatile __global uint*)out + 64, value);
  ALL(atom, (__global long*)out + 40, (long)value * (1L << 30));
  add_real((__global float*)out + 100, value);
  out[128 + atomic_inc(&counts[31])] = 1;
  if (me == 0) out[102] = 1 + atomic_xchg((__global float*)out + 101, 2.5f) + atom_cmpxchg(wide + 15, 0, 7);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[me] = counts[me];
  if (me < 16) ((__global ulong*)out)[16 + me] = wide[me];

  prefetch(in, 64);
  event_t event = async_work_group_copy(copied, in + group, 40, 0);
  event = async_work_group_strided_copy(copied + 40, in, 24, 3, event);
  wait_group_events(1, &event);
  event = async_work_group_strided_copy((__global float*)out + 256, copied, 64, 2, 0);
  wait_group_events(1, &event);

  __global half* halves = (__global half*)(out + 512 + 48 * me);
  __global float* reals = (__global float*)halves + 24;
  const float4 v = (float4)(copied[me] / 3, -0.1f * me, 2049 + me, 1e5f * value);
  vstore_half4(v, 0, halves);
  vstore_half4_rtz(v, 1, halves);
  vstore_half4_rtp(v, 2, halves);
  vstore_half4_rtn(v, 3, halves);
  vstorea_half3(v.xyz, 4, halves);
  vstore_half3_rte(v.zyx, 7, halves);
  vstore_half(1e-6f * me, 24, halves);
  vstore16(vload_half16(0, halves), 0, reals);
  vstore3(vloada_half3(4, halves) + vload_half3(7, halves), 6, reals);
  reals[16] = vload_half(24, halves);
}
