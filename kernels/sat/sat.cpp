#include "kernels/sat/sat.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "kernels/memory/stream.hpp"

namespace flopsmith::sat {
namespace {

constexpr std::string_view sat_template =
#include "kernels/sat/sat.cl.inc"
    ;
constexpr std::string_view group_template =
#include "kernels/sat/group_tiles.cl.inc"
    ;
constexpr std::string_view item_template =
#include "kernels/sat/item_tiles.cl.inc"
    ;

constexpr std::int64_t word_bytes = 4;

std::int64_t segment_of(const Kernels& kernels) { return std::min<std::int64_t>(16, kernels.block_size); }

std::int64_t line_of(const Plan& plan) { return plan.pitch() + round_up(plan.strips(), 32); }

std::string item_source(int width) {
  std::vector<TemplateValues> shifts;
  for (int by = 1; by < width; by *= 2) {
    shifts.push_back(
        {{"lanes", memory::each_lane("0", by, ", ") + ", " + memory::each_lane("v.s{}", width - by, ", ")}});
  }
  return render(item_template, {{"shifts", shifts}, {"last_lane", fmt::format("{:X}", width - 1)}});
}

}  // namespace

Source Kernels::source() const {
  const std::string tiles = tile_per_item
                                ? item_source(width)
                                : render(group_template, {{"chunk", chunk}, {"segment", segment_of(*this)}});
  return {render(sat_template,
                 {{"common", memory::common_source({.width = width, .bypasses_cache = tile_per_item})},
                  {"block_size", block_size},
                  {"batch", tile_per_item ? 1 : 32},
                  {"tiles", tiles}})};
}

std::int64_t Kernels::local_bytes() const {
  if (tile_per_item) return 0;
  const std::int64_t segment = segment_of(*this);
  return word_bytes * chunk * ceil_div(block_size, segment) * (segment + 2);
}

std::int64_t Plan::tile_blocks() const {
  return ceil_div(bands() * strips(), kernels.tile_per_item ? kernels.block_size : 1);
}

std::int64_t Plan::bytes_of(Slot slot) const {
  if (slot == slot_matrix || slot == slot_table) return word_bytes * size * pitch();
  if (slot == slot_row_sums || slot == slot_left) return word_bytes * strips() * bands() * tile_rows;
  if (slot == slot_running && !kernels.tile_per_item) return 0;
  return word_bytes * (bands() + 1) * line_of(*this);
}

std::array<Launch, stage_names.size()> Plan::launches() const {
  const auto launch = [&](const char* entry, std::int64_t blocks, const std::vector<Slot>& slots) {
    Launch next{.entry = entry,
                .blocks = {static_cast<std::size_t>(blocks), 1, 1},
                .block_size = {static_cast<std::size_t>(kernels.block_size), 1, 1}};
    for (const std::int64_t value :
         {size, pitch(), line_of(*this), bands(), strips(), tile_rows, tile_vectors}) {
      next.arguments.emplace_back(static_cast<std::int32_t>(value));
    }
    next.arguments.emplace_back(BufferSlot{slot_ledger});
    for (const Slot slot : slots) next.arguments.emplace_back(BufferSlot{slot});
    return next;
  };
  std::vector last{slot_matrix, slot_above, slot_left, slot_table};
  if (kernels.tile_per_item) last.push_back(slot_running);
  return {
      launch("sum_tiles", tile_blocks(), {slot_matrix, slot_column_sums, slot_row_sums}),
      launch("scan_down", ceil_div(pitch() + strips(), kernels.block_size), {slot_column_sums, slot_above}),
      launch("scan_across", ceil_div(bands() * tile_rows, kernels.block_size),
             {slot_row_sums, slot_above, slot_left}),
      launch("scan_tiles", tile_blocks(), last)};
}

}  // namespace flopsmith::sat
