// A softmax over each row, with one work-group a row.
//
//   bench kernel tests/bench/own/softmax.cl --arg 'in:64*1000:-8..8' 'out:64*1000' 1000 local:64 --global 64,64 --local 64,1

#define DEFINE_ACROSS(name, combine)                                           \
  float name(local float* shared, float own) {                                 \
    const int item = get_local_id(0);                                          \
    barrier(CLK_LOCAL_MEM_FENCE);                                              \
    shared[item] = own;                                                        \
    barrier(CLK_LOCAL_MEM_FENCE);                                              \
    float all = shared[0];                                                     \
    for (int i = 1; i < get_local_size(0); ++i) all = combine(all, shared[i]); \
    return all;                                                                \
  }
#define PLUS(a, b) ((a) + (b))
DEFINE_ACROSS(group_max, fmax)
DEFINE_ACROSS(group_sum, PLUS)

kernel void softmax(global const float* in, global float* out, int width, local float* shared) {
  const int first = get_local_id(0), step = get_local_size(0), row = get_global_id(1) * width;
  float top = -INFINITY, sum = 0;
  for (int i = first; i < width; i += step) top = fmax(top, in[row + i]);
  top = group_max(shared, top);
  for (int i = first; i < width; i += step) sum += exp(in[row + i] - top);
  sum = group_sum(shared, sum);
  for (int i = first; i < width; i += step) out[row + i] = exp(in[row + i] - top) / sum;
}
