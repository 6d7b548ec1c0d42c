// What C allows and C++ does not, and the layout of structs.
typedef enum { NORTH, EAST, SOUTH = 4 } Heading;
enum Mode { PLAIN, FANCY };
typedef struct {
  int x, y;
} Point;
struct Shape {
  Point corner;
  float2 scale;
  int sides[3];
  float template;
};
typedef struct {
  char tag;
  int value;
} __attribute__((packed)) Packed;
typedef struct {
  char tag;
} __attribute__((aligned(16))) Aligned;
typedef struct {
  char tag;
  float3 position;
  short2 cell;
} Padded;
typedef union {
  int whole;
  float real;
} Word;

__constant float base = 1.5f;
__constant float derived[] = {base * 2, INFINITY, M_PI_F};
__constant Point corners[2] = {{.y = 3, .x = 4}, {5, 6}};

int area(Point p) { return p.x * p.y; }
Point flipped(Point p) { return (Point){.y = p.x, .x = p.y}; }
int first(__global const int* p) { return *p; }
__global void* advanced(__global void* p, int bytes) { return (__global char*)p + bytes; }
enum Mode other(enum Mode mode) { return 1 - mode; }

__kernel void test(__global const void* in, __global void* out) {
  const int id = get_global_id(1) * get_global_size(0) + get_global_id(0);
  __global const float* values = in;
  __global int* o = advanced(out, 256 * id);
  __global float* reals = (__global void*)(o + 32);

  struct Shape shape = {.template = id, .corner = {.y = 2}, .sides = {1, id}, .scale = (float2)(values[id], 2), };
  *o++ = shape.corner.x + shape.corner.y + 10 * shape.sides[1] + shape.sides[2] + shape.template;
  shape = (struct Shape){.corner.x = 7, .sides[2] = 9};
  *o++ = shape.corner.x + 10 * shape.sides[2] + shape.scale.y;
  *o++ = area((Point){id, 3}) + flipped((Point){1, id}).x + area(corners[id % 2]);
  const Word word = {.real = values[id]};
  *o++ = word.whole ^ first(in);
  Heading heading = id % 2;
  heading++;
  heading |= SOUTH;
  *o++ = heading + other(FANCY) + sizeof heading;
  *o++ = sizeof(Packed) + 100 * sizeof(Aligned) + 10000 * sizeof(Padded);
  *o++ = ((__global const Packed*)in)[id].value;
  const float narrowed[] = {id, 0.1, derived[id % 3]};
  const float4 braced = {id, 1, 2, 3};
  vstore4(braced + (float4){1, 2, 3, 4}, 0, reals);
  vstore3(vload3(0, narrowed), 0, reals + 4);
  const int step = 2, length = 3;
  *o++ = step * length + get_global_offset(0);
}
