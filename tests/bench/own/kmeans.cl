// The assignment step of k-means on points of eight coordinates.
//
//   bench kernel tests/bench/own/kmeans.cl -D N=32768 -D K=12 \
//     --arg in:N in:K out:N out:N inout:K:zeros --global N

float squared_distance(float8 a, float8 b) {
  const float8 d = a - b;
  return dot(d.lo, d.lo) + dot(d.hi, d.hi);
}

__kernel void assign(__global const float8* points, __constant float8* centres, __global uchar* labels,
                     __global float* distances, volatile __global int* members) {
  const size_t i = get_global_id(0);
  float nearest = FLT_MAX;
  int label = 0;
  for (int k = 0; k < K; ++k) {
    const float d = squared_distance(points[i], centres[k]);
    label = select(label, k, isless(d, nearest));
    nearest = fmin(nearest, d);
  }
  labels[i] = (uchar)label;
  distances[i] = sqrt(nearest);
  atomic_inc(members + label);
}
