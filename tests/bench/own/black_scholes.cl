// Prices of European calls and puts, four at a time.
//
//   bench kernel tests/bench/own/black_scholes.cl -D N=65536 \
//     --arg in:N:20..60 in:N:20..60 in:N:0.25..5 out:N out:N 0.02 0.3 --global N/4

inline float4 normal_below(float4 x) { return 0.5f * erfc(-x * M_SQRT1_2_F); }

__kernel void price(__global const float* spots, __global const float* strikes, __global const float* years,
                    __global float* calls, __global float* puts, float rate, float volatility) {
  const size_t i = get_global_id(0);
  const float4 spot = vload4(i, spots), strike = vload4(i, strikes), t = vload4(i, years);
  const float4 spread = volatility * sqrt(t);
  const float4 d = (log(spot / strike) + (rate + 0.5f * pown(volatility, 2)) * t) / spread;
  const float4 discounted = strike * exp(-rate * t);
  const float4 call = spot * normal_below(d) - discounted * normal_below(d - spread);
  vstore4(call, i, calls);
  vstore4(call - spot + discounted, i, puts);
}
