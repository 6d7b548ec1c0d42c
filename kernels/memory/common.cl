{{old_opencl}}

#define WIDTH {{width}}
typedef uint{{width}} words;

// Every launch adds to a ledger, whose total the host knows. Work that was left out shows there.
#define LEDGER_ENTRIES {{ledger_entries}}

static inline void record_sum(__global uint* ledger, uint sum) {
  atomic_add(ledger + get_global_id(0) % LEDGER_ENTRIES, sum);
}

static inline void record_group(__global uint* ledger) {
  if (get_local_id(0) == 0) atomic_add(ledger + get_group_id(0) % LEDGER_ENTRIES, 1u);
}

static inline uint sum_of(words v) { return {{sum_of_lanes}}; }

{{#bypasses_cache}}
// A CPU reads each line before it writes it, unless the store goes past the caches.
#ifdef __has_builtin
#if __has_builtin(__builtin_nontemporal_store)
#define STORE(value, address) __builtin_nontemporal_store(value, address)
#endif
#endif
#ifndef STORE
#define STORE(value, address) (*(address) = (value))
#endif
{{/bypasses_cache}}
{{^bypasses_cache}}
#define STORE(value, address) (*(address) = (value))
{{/bypasses_cache}}
