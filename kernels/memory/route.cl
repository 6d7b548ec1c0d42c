// A team of LANES neighbouring work-items moves a tile at a time, with LOADS vectors in flight for each item.
#define LANES {{lanes}}
#define LOADS {{loads}}
#define EACH_LOAD _Pragma("unroll") for (int i = 0; i < LOADS; ++i)

// Team t starts at tile t * apart, and takes every stride-th of the next span tiles that lie below total.
// The loop's `at` is the index of the work-item's first vector in the tile.
#define ROUTE uint apart, uint stride, uint span, uint total
#define EACH_TILE                                                                                        \
  _Pragma("unroll 1") for (uint tile = (uint)(get_global_id(0) / LANES) * apart, end = min(tile + span, total), \
                           at = tile * (LANES * LOADS) + (uint)get_global_id(0) % LANES;                 \
                           tile < end; tile += stride, at += stride * (LANES * LOADS))
