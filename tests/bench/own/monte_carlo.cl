// The mean of a function of normal deviates, summed with a float atomic made from an exchange.
//
//   bench kernel tests/bench/own/monte_carlo.cl --arg in:4096:1..0xFFFFFFFF inout:1:zeros 64 --global 4096

typedef struct {
  uint state;
} Generator;

float uniform_from(Generator* g) {
  g->state ^= g->state << 13;
  g->state ^= g->state >> 17;
  g->state ^= g->state << 5;
  return 2.0f - as_float(0x3F800000u | g->state >> 9);
}

void add_float(volatile __global float* sum, float value) {
  union {
    uint bits;
    float number;
  } seen, wanted;
  do {
    seen.number = *sum;
    wanted.number = seen.number + value;
  } while (atomic_cmpxchg((volatile __global uint*)sum, seen.bits, wanted.bits) != seen.bits);
}

__kernel void integrate(__global const uint* seeds, __global float* mean, int draws) {
  Generator g = {seeds[get_global_id(0)]};
  float sum = 0.0f;
  for (int i = 0; i < draws; i++) {
    const float radius = sqrt(-2.0f * log(uniform_from(&g)));
    const float x = radius * cospi(2.0f * uniform_from(&g));
    sum += fmax(native_exp(0.2f * x) - 1.0f, 0.0f);
  }
  add_float(mean, sum / (draws * get_global_size(0)));
}
