#pragma once

typedef struct Sphere {
  float4 centre;  // w is the radius.
  float4 colour;
} Sphere;
