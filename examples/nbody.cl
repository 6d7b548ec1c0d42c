// One step of all-pairs gravity on velocities, in float and in double. A body's w is its mass. With no
// reference, a card's two runtimes check each other.
//
//   bench kernel examples/nbody.cl -D N=4096 -D REAL=float,double --arg in:N:0.1..1 inout:N 0.01 local:128 \
//     --global N --local 128 --flops '20*N^2'

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define JOIN(type, width) type##width
#define VECTOR(type, width) JOIN(type, width)
typedef VECTOR(REAL, 3) real3;
typedef VECTOR(REAL, 4) real4;

real3 pull(real4 body, real3 on) {
  const real3 apart = body.xyz - on;
  const REAL inverse = rsqrt(dot(apart, apart) + (REAL)0.01f);
  return apart * (body.w * inverse * inverse * inverse);
}

__kernel void accelerate(__global const real4* bodies, __global real4* velocities, REAL dt,
                         __local real4* tile) {
  const size_t i = get_global_id(0), item = get_local_id(0), items = get_local_size(0);
  const real3 place = bodies[i].xyz;
  real3 sum = 0;
  for (size_t start = 0; start < get_global_size(0); start += items) {
    tile[item] = bodies[start + item];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (size_t j = 0; j < items; ++j) sum += pull(tile[j], place);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  velocities[i].xyz += dt * sum;
}
