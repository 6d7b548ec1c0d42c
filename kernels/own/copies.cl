// Upkeep of the buffer copies on which a user's kernel is timed. One work-item takes 16 bytes.

__kernel void restore(__global uint4* copy, __global const uint4* fresh) {
  const size_t i = get_global_id(0);
  copy[i] = fresh[i];
}

// Sets the first word of its mark to show that it ran, and the second if the buffers differ.
__kernel void compare(__global const uint4* copy, __global const uint4* checked, __global uint* marks,
                      int mark) {
  const size_t i = get_global_id(0);
  const uint4 difference = copy[i] ^ checked[i];
  if (i == get_global_size(0) - 1) marks[2 * mark] = 1;
  if ((difference.x | difference.y | difference.z | difference.w) != 0) marks[2 * mark + 1] = 1;
}
