// A 64-bit hash of 16-byte keys, and the count of its bits.
//
//   bench kernel tests/bench/own/hash.cl -D N=32768 --arg in:N out:N out:N 0x9E3779B97F4A7C15 --global N

__constant ulong multipliers[2] = {0xD6E8FEB86659FD93UL, 0xA24BAED4963EE407UL};

static ulong stir(ulong state, ulong word, int round) {
  state = rotate(state ^ word, 29UL);
  return state * multipliers[round] ^ mul_hi(state, multipliers[round]);
}

__kernel void hash(__global const uchar16* keys, __global ulong* hashes, __global uchar2* bits, ulong seed) {
  const size_t i = get_global_id(0);
  const ulong2 words = as_ulong2(keys[i]);
  const ulong h = stir(stir(seed, words.s0, 0), words.s1, 1);
  hashes[i] = h;
  bits[i] = (uchar2)((uchar)popcount(h), (uchar)clz(h));
}
