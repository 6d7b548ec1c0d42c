// Hopper's instructions. Places in local memory are 32-bit addresses throughout.

// A CUtensorMap.
typedef struct __attribute__((aligned(128))) {
  ulong opaque[16];
} {{name}}_map;

// Whether this lane acts for its warp. It is the same lane each time.
static inline bool {{name}}_elected(void) {
  uint elected;
  asm volatile("{ .reg .pred p; elect.sync _|p, 0xFFFFFFFF; selp.u32 %0, 1, 0, p; }" : "=r"(elected));
  return elected;
}

// Waits until the kernel before has finished, and lets the next one set itself up.
static inline void {{name}}_take_turn(void) {
  asm volatile("griddepcontrol.wait; griddepcontrol.launch_dependents;" ::: "memory");
}

static inline void {{name}}_prefetch(const {{name}}_map* map) {
  asm volatile("prefetch.tensormap [%0];" :: "l"(map) : "memory");
}

// A barrier's phase ends when it has had its arrivals, and the bytes that they announced.
static inline void {{name}}_set_up(uint barrier, uint arrivals) {
  asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" :: "r"(barrier), "r"(arrivals) : "memory");
}

// Makes the new barriers known to every work-item and copy that uses them.
static inline void {{name}}_publish_barriers(void) {
  asm volatile("fence.mbarrier_init.release.cluster; fence.proxy.async.shared::cta;" ::: "memory");
{{#is_paired}}
  asm volatile("barrier.cluster.arrive.relaxed; barrier.cluster.wait;" ::: "memory");
{{/is_paired}}
  barrier(CLK_LOCAL_MEM_FENCE);
}

static inline void {{name}}_announce(uint barrier, uint bytes) {
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" :: "r"(barrier), "r"(bytes) : "memory");
}

// A warp arrives once at this barrier of each work-group in the cluster.
static inline void {{name}}_arrive(uint barrier, uint lane) {
  if (lane >= CLUSTER) return;
{{#is_paired}}
  asm("mapa.shared::cluster.u32 %0, %0, %1;" : "+r"(barrier) : "r"(lane));
  asm volatile("mbarrier.arrive.shared::cluster.b64 _, [%0];" :: "r"(barrier) : "memory");
{{/is_paired}}
{{^is_paired}}
  asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" :: "r"(barrier) : "memory");
{{/is_paired}}
}

// Waits for the end of a phase with this parity. The phase before the first counts as odd.
static inline void {{name}}_await(uint barrier, uint parity) {
  asm volatile("{ .reg .pred p; again: mbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1; @!p bra again; }"
      :: "r"(barrier), "r"(parity) : "memory");
}

// Starts to copy the box at (along, line) into local memory. What lies outside the matrix gives zeros.
static inline void {{name}}_load_box(uint to, const {{name}}_map* map, int along, int line, uint barrier) {
  asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
      " [%0], [%1, {%2, %3}], [%4];" :: "r"(to), "l"(map), "r"(along), "r"(line), "r"(barrier) : "memory");
}
{{#is_paired}}

// The same, into both work-groups of the cluster.
static inline void {{name}}_share_box(uint to, const {{name}}_map* map, int along, int line, uint barrier) {
  asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster"
      " [%0], [%1, {%2, %3}], [%4], %5;"
      :: "r"(to), "l"(map), "r"(along), "r"(line), "r"(barrier), "h"((ushort)3) : "memory");
}
{{/is_paired}}
{{#is_buffered}}

static inline void {{name}}_write(uint to, float value) {
  asm volatile("st.shared.f32 [%0], %1;" :: "r"(to), "f"(value) : "memory");
}

// Starts to copy what a warp has written to the box at (along, line), as far as that lies in the matrix.
static inline void {{name}}_store_box(uint from, const {{name}}_map* map, int along, int line) {
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
  __syncwarp();
  if (!{{name}}_elected()) return;
  asm volatile("cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, %2}], [%3];"
      " cp.async.bulk.commit_group;" :: "l"(map), "r"(along), "r"(line), "r"(from) : "memory");
}

// Waits until the oldest of the warp's buffers has been read.
static inline void {{name}}_await_buffer(void) {
  asm volatile("cp.async.bulk.wait_group.read %0;" :: "n"(BUFFERS - 1) : "memory");
  __syncwarp();
}
{{/is_buffered}}

// How wgmma finds an operand: rows in eights, swizzled over ROW_BYTES, in boxes that are box_bytes apart.
static inline ulong {{name}}_describe(uint address, uint box_bytes) {
  return (address & 0x3FFFF) / 16 | box_bytes / 16 << 16 | (ulong)(8 * ROW_BYTES / 16) << 32 | (ulong)1 << 62;
}

// Starts sum = a b, or sum += a b, for 64 rows of the tile and one slice of a step.
static inline void {{name}}_multiply(float sum[SUMS], {{#a_in_registers}}const uint a[4]{{/a_in_registers}}{{^a_in_registers}}ulong a{{/a_in_registers}}, ulong b, int adds) {
  asm volatile("{ .reg .pred p; setp.ne.s32 p, {{adds_operand}}, 0; wgmma.mma_async.sync.aligned.{{instruction}} {"
{{#sum_lines}}
      "{{numbers}}"
{{/sum_lines}}
      "}, {{input_operands}}, p, 1, 1{{transposes}}; }" :
{{#sum_lines}}
      {{constraints}}
{{/sum_lines}}
      : {{#a_in_registers}}"r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]){{/a_in_registers}}{{^a_in_registers}}"l"(a){{/a_in_registers}}, "l"(b), "r"(adds));
}

// Waits for every product. The empty statements keep the compiler from reading a sum before that.
static inline void {{name}}_await_sums(float sum[SUMS]) {
  asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
#pragma unroll
  for (int i = 0; i < SUMS; ++i) asm volatile("" : "+f"(sum[i]) :: "memory");
}
