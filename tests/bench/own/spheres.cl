// Blends soft-edged spheres along parallel rays.
//
//   bench kernel tests/bench/own/spheres.cl --arg in:float:128:0.1..1 16 'out:128*128' 1,2,-2 --global 128,128

#include "spheres.h"

__kernel void shade(__constant Sphere* spheres, int count, __global float3* image, float3 light) {
  const float2 screen = (float2)(get_global_id(0), get_global_id(1)) / 128.0f;
  const float3 eye = (float3)(screen, -3.0f);
  const float3 toward = normalize(light);
  float3 colour = (float3)(0.0f, 0.0f, 0.1f);
  for (int i = 0; i < count; i++) {
    const Sphere ball = spheres[i];
    const float3 off = cross(ball.centre.xyz - eye, (float3)(0, 0, 1));
    const float cover = 1.0f - smoothstep(0.2f * ball.centre.w, 0.3f * ball.centre.w, length(off));
    const float lit = max(0.1f, dot(normalize(eye - ball.centre.xyz), toward));
    colour = mix(colour, lit * ball.colour.xyz, cover);
  }
  image[get_global_id(1) * 128 + get_global_id(0)] = colour;
}
