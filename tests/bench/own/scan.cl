// An inclusive prefix sum within each work-group, in place.
//
//   bench kernel tests/bench/own/scan.cl --arg inout:65536 local:128 local:128 --global 65536 --local 128

static inline void exchange(__local int** a, __local int** b) {
  __local int* kept = *a;
  *a = *b;
  *b = kept;
}

__kernel void scan(__global int* data, __local int* front, __local int* back) {
  const unsigned int item = get_local_id(0);
  front[item] = data[get_global_id(0)];
  for (unsigned int step = 1; step < get_local_size(0); step <<= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    back[item] = front[item] + (item >= step ? front[item - step] : 0);
    exchange(&front, &back);
  }
  data[get_global_id(0)] = front[item];
}
