#include "bench/peak/chain_rows.hpp"

#include "bench/peak/candidates.hpp"
#include "results/details.hpp"

namespace flopsmith::peak {

Row finished(Row row, const Measured& measured, const DeviceInfo& device) {
  const auto& [variant, geometry, estimate] = measured.candidate;
  row.chains = variant.chains;
  row.details.insert({{"form", std::string(name_of(variant.form))},
                      {"blocks", std::to_string(geometry.blocks)},
                      {"block_size", std::to_string(geometry.block_size)},
                      {"iterations", std::to_string(geometry.iterations)},
                      {"unroll", std::to_string(variant.unroll)}});
  if (measured.fault) return without_number(row, Status::wrong, *measured.fault);
  return with_flop_rate(row, measured.timing, flops(variant, geometry), device);
}

std::optional<Source> source_of(const Row& row, const DeviceInfo& device, const Settings& /*settings*/) {
  // The row may come from a file that someone has edited.
  const auto type = scalar_named(row.type);
  const int width = row.width.value_or(0);
  const int chains = row.chains.value_or(0);
  if (!type || width < 1 || width > 16 || chains < 1 || chains > 64) {
    return std::nullopt;
  }
  for (const Form form : forms_for(*type)) {
    if (name_of(form) != detail_of(row, "form")) continue;
    return source_for(device, std::vector{variant_for(device, *type, width, chains, form)});
  }
  return std::nullopt;
}

}  // namespace flopsmith::peak
