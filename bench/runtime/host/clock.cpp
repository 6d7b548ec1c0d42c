#include <algorithm>
#include <chrono>
#include <cstdint>

#include "bench/runtime/host/processor.hpp"

// Each instruction takes one cycle and waits for the last. The operand is a register, and the operations
// alternate, because recent cores fold a run of constant additions into one.
#if defined(__x86_64__)
#define TWO_CYCLES "add %1, %0\n xor %1, %0\n"
#elif defined(__aarch64__)
#define TWO_CYCLES "add %0, %0, %1\n eor %0, %0, %1\n"
#endif

namespace flopsmith {

double measure_clock_mhz([[maybe_unused]] int rounds, [[maybe_unused]] int tries) {
  double best = 0;
#ifdef TWO_CYCLES
  using Clock = std::chrono::steady_clock;
  constexpr int cycles_a_round = 2 * 128;
  std::uint64_t value = 1;
  for (int attempt = 0; attempt < tries; ++attempt) {
    const auto start = Clock::now();
    for (int round = 0; round < rounds; ++round) {
      asm volatile(".rept 128\n" TWO_CYCLES ".endr"
                   : "+&r"(value)
                   : "r"(0x9E3779B97F4A7C15)
                   : "cc", "memory");
    }
    const std::chrono::duration<double, std::micro> elapsed = Clock::now() - start;
    if (elapsed.count() > 0) best = std::max(best, cycles_a_round * rounds / elapsed.count());
  }
#endif
  return best;
}

}  // namespace flopsmith
