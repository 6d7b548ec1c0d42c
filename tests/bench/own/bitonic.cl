// One compare-and-exchange step of a bitonic sort, in place.
//
//   bench kernel tests/bench/own/bitonic.cl --arg inout:2^16:0..0xFFFFFFFF 1024 64 --global 2^15

#define SWAP(T, a, b) \
  do {                \
    T kept = (a);     \
    (a) = (b);        \
    (b) = kept;       \
  } while (0)

__kernel void merge_step(__global uint keys[], const uint run, const uint distance) {
  const uint pair = get_global_id(0);
  const uint low = 2 * pair - (pair & (distance - 1));
  const bool ascending = (low & run) == 0;
  uint a = keys[low], b = keys[low + distance];
  if ((a > b) == ascending) SWAP(uint, a, b);
  keys[low] = a;
  keys[low + distance] = b;
}
