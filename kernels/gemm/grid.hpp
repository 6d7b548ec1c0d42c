#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/gemm/generator.hpp"
#include "kernels/gemm/schedule.hpp"
#include "kernels/template.hpp"

// For the families whose work-groups each sum a tile of C, or a part of one.
namespace flopsmith::gemm {

/// CUDA's limit for an array declared in the kernel. More must come as an argument.
inline constexpr int max_static_local_bytes = 48 * 1024;

/// What a work-group takes of a compute unit, which is to hold `resident` of them.
struct GroupNeeds {
  int items = 0;
  int resident = 0;
  int local_bytes = 0;
  int registers = 0;  ///< For each work-item.
};

/// The most registers that a work-item may use if `resident` work-groups are to fit on a unit.
int register_budget(int items, int resident, const Target& target);

std::optional<std::string> reject_group(const GroupNeeds& needs, const Target& target);

/// The work-groups of one product: the code that gives each its tile and its steps, and their launches.
class Grid {
 public:
  /// Partial sums go behind the first `scratch_taken` bytes of the scratch buffer.
  Grid(const Tiling& tiling, int items, const Problem& problem, const Target& target,
       std::size_t scratch_taken = 0);

  /// `is_streamed`, `local_argument`, and each section of grid.cl as `grid_` and its name. `common` is from
  /// `common_values`, and `local_bytes` is as for `plan`.
  [[nodiscard]] TemplateValues values(TemplateValues common, int local_bytes) const;

  /// The main kernel's launch, and the gather's if any tile is split. After `arguments` come those of the
  /// schedule, and then `local_bytes` of local memory, unless that is 0.
  [[nodiscard]] Plan plan(std::string_view name, std::string text, std::vector<Argument> arguments,
                          int local_bytes) const;

 private:
  [[nodiscard]] std::int64_t gather_groups() const;
  [[nodiscard]] std::vector<Argument> split_arguments() const;

  Tiling tiling_;
  int items_;
  Problem problem_;
  Schedule schedule_;
  int max_registers_;
  std::size_t scratch_taken_;
  std::int64_t tile_bytes_;
};

}  // namespace flopsmith::gemm
