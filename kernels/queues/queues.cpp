#include "kernels/queues/queues.hpp"

#include "kernels/template.hpp"

namespace flopsmith::queues {
namespace {

constexpr std::string_view count_text =
#include "kernels/queues/count.cl.inc"
    ;
constexpr std::string_view spin_template =
#include "kernels/queues/spin.cl.inc"
    ;

/// The period is full because the offset is odd, and the scale is 1 modulo 4.
constexpr Leap one_step{0x2C9277B5, 0x9E3779B9};

Leap in_sequence(const Leap& first, const Leap& second) {
  return {first.scale * second.scale, second.from(first.offset)};
}

}  // namespace

Job counting_job() {
  return {{std::string(count_text)}, {{.entry = "count_launch", .arguments = {BufferSlot{0}}}}};
}

Source spin_source() {
  return {render(spin_template, {{"scale", one_step.scale}, {"offset", one_step.offset}})};
}

Launch spin_launch(std::size_t blocks, std::size_t block_size, std::int32_t steps) {
  return {.entry = "spin",
          .blocks = {blocks, 1, 1},
          .block_size = {block_size, 1, 1},
          .arguments = {BufferSlot{0}, steps}};
}

Leap spin_leap(std::uint64_t steps) {
  Leap whole;
  for (Leap power = one_step; steps > 0; steps /= 2, power = in_sequence(power, power)) {
    if (steps % 2 == 1) whole = in_sequence(whole, power);
  }
  return whole;
}

}  // namespace flopsmith::queues
