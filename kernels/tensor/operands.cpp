#include "kernels/tensor/operands.hpp"

#include <numeric>
#include <random>

#include "kernels/peak/checksum.hpp"
#include "kernels/tensor/tensor.hpp"

// PTX lays out all these instructions alike. A register of a warp covers 8 rows of A or D, or 8 columns of B,
// with four lanes to each. In A and B the lanes hold consecutive runs along k; in D, pairs of columns.
namespace flopsmith::tensor {
namespace {

template <class T>
const T& at(const std::vector<T>& values, int index) {
  return values.at(static_cast<std::size_t>(index));
}

/// The row of A or D that a work-item holds in the upper (0) or lower (1) eight of its warp.
int row_of(const Instruction& instruction, int item, int eight) {
  return item / warp_size * instruction.warp_rows() + 8 * eight + item % warp_size / 4;
}

std::uint32_t bits_of_sum(const Format& format, int sum) {
  if (format.is_integer()) return static_cast<std::uint32_t>(sum);
  return format.is_double() ? peak::bits_of(static_cast<double>(sum))
                            : peak::bits_of(static_cast<float>(sum));
}

}  // namespace

Operands::Operands(const Instruction& instruction, std::uint32_t seed) : instruction_(instruction) {
  std::mt19937 random(seed);
  std::uniform_int_distribution<int> draw(-instruction.format.largest, instruction.format.largest - 1);
  const auto lines = [&](int count) {
    std::vector<Line> all(static_cast<std::size_t>(count), Line(static_cast<std::size_t>(instruction.k)));
    for (Line& line : all) {
      for (int& value : line) {
        value = draw(random);
        if (value >= 0) ++value;
      }
    }
    return all;
  };
  a_rows_ = lines(block_size / warp_size * instruction.warp_rows());
  b_columns_ = lines(8 * tiles(instruction));
}

std::vector<std::byte> Operands::bytes() const {
  const Format& format = instruction_.format;
  std::vector<std::byte> bytes;
  const auto add_register = [&](const Line& line, int item, int step_along_k, int sign) {
    for (int i = 0; i < format.packing(); ++i) {
      const auto bits = format.encode(sign * at(line, (4 * step_along_k + item % 4) * format.packing() + i));
      for (int shift = 0; shift < format.bits; shift += 8)
        bytes.push_back(static_cast<std::byte>(bits >> shift));
    }
  };
  const int eights = instruction_.warp_rows() / 8;
  for (const int sign : {1, -1}) {
    for (int index = 0; index < instruction_.a_registers(); ++index) {
      for (int item = 0; item < block_size; ++item) {
        add_register(at(a_rows_, row_of(instruction_, item, index % eights)), item, index / eights, sign);
      }
    }
  }
  for (int tile = 0; tile < tiles(instruction_); ++tile) {
    for (int index = 0; index < instruction_.b_registers(); ++index) {
      for (int lane = 0; lane < warp_size; ++lane)
        add_register(at(b_columns_, 8 * tile + lane / 4), lane, index, 1);
    }
  }
  return bytes;
}

std::vector<std::uint32_t> Operands::checksums(std::int64_t iterations) const {
  // The first iteration and every second one add the products. The others take them away again.
  const auto adding = static_cast<std::uint32_t>((iterations + 1) / 2);
  const auto subtracting = static_cast<std::uint32_t>(iterations / 2);
  std::vector<std::uint32_t> checksums;
  for (int item = 0; item < block_size; ++item) {
    std::uint32_t& checksum = checksums.emplace_back();
    for (int tile = 0; tile < tiles(instruction_); ++tile) {
      for (int index = 0; index < instruction_.d_registers(); ++index) {
        const Line& row = at(a_rows_, row_of(instruction_, item, index / 2));
        const Line& column = at(b_columns_, 8 * tile + 2 * (item % 4) + index % 2);
        const int product = std::inner_product(row.begin(), row.end(), column.begin(), 0);
        checksum += adding * bits_of_sum(instruction_.format, first_sum + repeats * product) +
                    subtracting * bits_of_sum(instruction_.format, first_sum);
      }
    }
  }
  return checksums;
}

}  // namespace flopsmith::tensor
