#pragma once

// For host loops over whole matrices or millions of steps. Baseline x86-64 has no FMA and only narrow integer
// multiplies, so the function is also compiled for newer processors, and chosen as the program loads.
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__)
#define FLOPSMITH_VECTORIZED                                 \
  __attribute__((flatten, optimize("O3", "fp-contract=off"), \
                 target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define FLOPSMITH_VECTORIZED
#endif
