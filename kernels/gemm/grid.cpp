#include "kernels/gemm/grid.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "kernels/arithmetic.hpp"
#include "kernels/gemm/copy_layout.hpp"
#include "kernels/gemm/family.hpp"

namespace flopsmith::gemm {
namespace {

constexpr std::string_view sections_template =
#include "kernels/gemm/grid.cl.inc"
    ;

}  // namespace

int register_budget(int items, int resident, const Target& target) {
  constexpr int granule = 8;
  constexpr int warp_size = 32;
  const int share = target.registers_per_unit / (resident * std::max(warp_size, items));
  return std::min(target.registers_per_item, share / granule * granule);
}

std::optional<std::string> reject_group(const GroupNeeds& needs, const Target& target) {
  if (needs.items > target.max_work_group) {
    return fmt::format("it needs work-groups of {}, and the device's limit is {}", needs.items,
                       target.max_work_group);
  }
  if (needs.local_bytes > target.local_memory_bytes) {
    return fmt::format("it needs {} bytes of local memory, and the device's limit is {}", needs.local_bytes,
                       target.local_memory_bytes);
  }
  if (const int budget = register_budget(needs.items, needs.resident, target); needs.registers > budget) {
    return fmt::format(
        "it needs about {} registers a work-item, and may have {} with {} resident work-groups",
        needs.registers, budget, needs.resident);
  }
  return std::nullopt;
}

Grid::Grid(const Tiling& tiling, int items, const Problem& problem, const Target& target,
           std::size_t scratch_taken)
    : tiling_(tiling),
      items_(items),
      problem_(problem),
      schedule_(schedule(tiling, problem, target)),
      max_registers_(register_budget(items, tiling.resident, target)),
      scratch_taken_(scratch_taken),
      tile_bytes_(static_cast<std::int64_t>(size_of(sum_type(problem.type))) * tiling.tile_m *
                  tiling.tile_n) {}

TemplateValues Grid::values(TemplateValues common, int local_bytes) const {
  const Scalar real = sum_type(problem_.type);
  common.merge(TemplateValues{{"is_streamed", tiling_.may_split},
                              {"items", items_},
                              {"gather_groups", gather_groups()},
                              {"local_argument", local_bytes > 0},
                              {"local_bytes", local_bytes},
                              {"shares_scratch", scratch_taken_ > 0},
                              {"widest", widest_vector(real)},
                              {"widest_type", vector_name(real, widest_vector(real))},
                              {"widest_components", components(widest_vector(real))}});
  TemplateValues result{{"is_streamed", tiling_.may_split}, {"local_argument", local_bytes > 0}};
  for (const std::string section :
       {"heading", "locate", "update", "arguments", "open", "output", "close", "gather"}) {
    const auto flag = common.emplace(section, true).first;
    std::string text = render(sections_template, common);
    text.pop_back();  // The line that it goes into has its own end.
    result.emplace("grid_" + section, std::move(text));
    common.erase(flag);
  }
  return result;
}

std::int64_t Grid::gather_groups() const { return ceil_div(tile_bytes_ / 16, items_); }

std::vector<Argument> Grid::split_arguments() const {
  std::vector<Argument> arguments{BufferSlot{slot_scratch}, int_argument(schedule_.whole_tiles),
                                  int_argument(schedule_.span), int_argument(schedule_.share)};
  if (scratch_taken_ > 0) {
    arguments.push_back(int_argument(ceil_div(static_cast<std::int64_t>(scratch_taken_), tile_bytes_)));
  }
  return arguments;
}

Plan Grid::plan(std::string_view name, std::string text, std::vector<Argument> arguments,
                int local_bytes) const {
  if (tiling_.may_split) std::ranges::copy(split_arguments(), std::back_inserter(arguments));
  if (local_bytes > 0) arguments.emplace_back(LocalBytes{static_cast<std::size_t>(local_bytes)});
  Plan result{.job = {.source = {std::move(text), max_registers_}}, .scratch_bytes = scratch_taken_};
  result.job.launches.push_back({.entry = std::string(name),
                                 .blocks = extent(schedule_.whole_tiles + schedule_.split_groups()),
                                 .block_size = extent(items_),
                                 .arguments = std::move(arguments)});
  if (schedule_.split_tiles == 0) return result;

  Launch gather{.entry = fmt::format("{}_gather", name),
                .blocks = extent(schedule_.split_tiles * gather_groups()),
                .block_size = extent(items_),
                .arguments = {int_argument(problem_.m), int_argument(problem_.n),
                              scalar_argument(problem_.type, problem_.alpha),
                              scalar_argument(problem_.type, problem_.beta), BufferSlot{slot_c},
                              int_argument(problem_.ldc())}};
  std::ranges::copy(split_arguments(), std::back_inserter(gather.arguments));
  result.job.launches.push_back(std::move(gather));
  result.scratch_bytes =
      static_cast<std::size_t>(round_up(static_cast<std::int64_t>(scratch_taken_), tile_bytes_) +
                               (schedule_.split_groups() + schedule_.split_tiles) * tile_bytes_);
  return result;
}

}  // namespace flopsmith::gemm
