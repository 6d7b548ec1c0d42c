#include "kernels/tensor/tensor.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "kernels/peak/checksum.hpp"
#include "kernels/peak/elapsed.hpp"
#include "kernels/template.hpp"

namespace flopsmith::tensor {
namespace {

constexpr std::string_view kernel_template =
#include "kernels/tensor/tensor.cl.inc"
    ;

/// Numbers the operands of an `asm` statement in the order in which they are added.
class AsmOperands {
 public:
  /// Adds the first elements of an array to `list`, and returns them as a PTX vector.
  std::string add(std::vector<std::string>& list, std::string_view constraint, std::string_view array,
                  int count) {
    std::vector<std::string> placeholders;
    for (int i = 0; i < count; ++i) {
      placeholders.push_back(next());
      list.push_back(fmt::format("\"{}\"({}[{}])", constraint, array, i));
    }
    return fmt::format("{{{}}}", fmt::join(placeholders, ", "));
  }

  [[nodiscard]] std::string next() const { return fmt::format("%{}", outputs.size() + inputs.size()); }

  std::vector<std::string> outputs;
  std::vector<std::string> inputs;
};

/// What follows the descriptor of a `wgmma`: add to D, negate neither A nor B, and do not transpose B.
std::string_view warp_group_flags(const Format& format) {
  if (format.is_integer()) return "1";
  return format.bits == 16 ? "1, 1, 1, 0" : "1, 1, 1";
}

TemplateValues statement_values(const Instruction& instruction) {
  const Format& format = instruction.format;
  const std::string word = format.is_double() ? "d" : "r";
  const std::string sum = format.is_double() || format.is_integer() ? word : "f";
  AsmOperands operands;
  const auto d =
      operands.add(operands.outputs, "+" + sum, "d", instruction.n / 8 * instruction.d_registers());
  const auto a = operands.add(operands.inputs, word, "a", instruction.a_registers());
  std::string rest;
  if (instruction.is_warp_group()) {
    rest = fmt::format("{}, {}", operands.next(), warp_group_flags(format));
    operands.inputs.emplace_back("\"l\"(descriptor)");
  } else {
    rest =
        fmt::format("{}, {}", operands.add(operands.inputs, word, "b[tile]", instruction.b_registers()), d);
  }
  return {{"assembly", fmt::format("{} {}, {}, {};", instruction.opcode(), d, a, rest)},
          {"outputs", fmt::to_string(fmt::join(operands.outputs, ", "))},
          {"inputs", fmt::to_string(fmt::join(operands.inputs, ", "))},
          {"sum_constraint", sum}};
}

}  // namespace

int tiles(const Instruction& instruction) {
  if (instruction.is_warp_group()) return instruction.n / 8;
  return instruction.format.is_double() ? 4 : 8;
}

Source source(const Instruction& instruction) {
  const Format& format = instruction.format;
  const char* real = format.is_double() ? "double" : format.is_integer() ? "int" : "float";
  TemplateValues values = statement_values(instruction);
  values.insert({{"name", instruction.name()},
                 {"is_double", format.is_double()},
                 {"is_warp_group", instruction.is_warp_group()},
                 {"word", format.is_double() ? "double" : "uint"},
                 {"real", real},
                 {"add_clocks", peak::add_clocks_source},
                 {"bits_of", peak::bits_of_source(real)},
                 {"block_size", block_size},
                 {"repeats", repeats},
                 {"first_sum", first_sum},
                 {"tiles", tiles(instruction)},
                 {"tiles_at_once", instruction.n / 8},
                 {"a_registers", instruction.a_registers()},
                 {"b_registers", instruction.b_registers()},
                 {"d_registers", instruction.d_registers()}});
  return {render(kernel_template, values)};
}

Launch launch(std::int64_t blocks, std::int64_t iterations) {
  return {.entry = "tensor_peak",
          .blocks = {static_cast<std::size_t>(blocks), 1, 1},
          .block_size = {block_size, 1, 1},
          .arguments = {BufferSlot{peak::slot_inputs}, BufferSlot{peak::slot_checksums},
                        BufferSlot{peak::slot_count}, static_cast<std::int32_t>(iterations)}};
}

double operations(const Instruction& instruction, std::int64_t blocks, std::int64_t iterations) {
  const int rows = instruction.warp_rows() * (block_size / warp_size);
  return 2.0 * rows * 8 * tiles(instruction) * instruction.k * repeats * static_cast<double>(blocks) *
         static_cast<double>(iterations);
}

}  // namespace flopsmith::tensor
