// A step of heat diffusion in three dimensions, which leaves the border alone.
//
//   bench kernel tests/bench/own/stencil.cl -D N=48 --arg 'in:N^3' 'out:N^3:zeros' 0.1 --global N,N,N

#define AT(dx, dy, dz) in[((z + (dz)) * N + y + (dy)) * N + x + (dx)]

__attribute__((work_group_size_hint(16, 16, 1)))
kernel void diffuse(global const float* restrict in, global float* restrict out, const float rate) {
  const int3 p = (int3)(get_global_id(0), get_global_id(1), get_global_id(2));
  if (any(p == 0) || any(p == N - 1)) return;
  const int x = p.x, y = p.y, z = p.z;
  const float around = AT(-1, 0, 0) + AT(1, 0, 0) + AT(0, -1, 0) + AT(0, 1, 0) + AT(0, 0, -1) + AT(0, 0, 1);
  out[(z * N + y) * N + x] = mix(AT(0, 0, 0), around / 6, rate);
}
