#include "bench/peak/race.hpp"

#include "bench/peak/candidates.hpp"

namespace flopsmith::peak {

Candidate race(ChainRunner& runner, std::span<const Variant> variants, std::span<const Geometry> geometries,
               double margin) {
  Candidate best;
  for (const Variant& variant : variants) {
    for (const Geometry& geometry : geometries) {
      const Candidate candidate = runner.try_out(variant, geometry);
      if (candidate.flops_per_second() > best.flops_per_second() * (1 + margin)) best = candidate;
    }
  }
  return best;
}

std::vector<Variant> form_variants(const DeviceInfo& device, Scalar type) {
  const int width = natural_width(device, type);
  const int chains = chain_counts(device, type, width).front();
  const auto forms = forms_for(type);
  std::vector<Variant> variants;
  variants.reserve(forms.size());
  for (const auto form : forms) variants.push_back(variant_for(device, type, width, chains, form));
  return variants;
}

Habit find_habit(Device& device, Scalar type, const PeakSettings& forced,
                 const std::function<void()>& alive) {
  constexpr double margin = 0.03;
  constexpr SamplingRule briefly{.sample_seconds = 0.001, .min_samples = 1, .budget_seconds = 0};
  auto variants = form_variants(device.info(), type);
  ChainRunner runner(device, variants, {.blocks = forced.blocks, .block_size = forced.block_size}, alive);
  Habit habit{.geometry = race(runner, {variants.data(), 1}, geometries(device.info()), margin).geometry};
  while (!variants.empty()) {
    const Candidate winner = race(runner, variants, {&habit.geometry, 1}, margin);
    if (!runner.measure(winner, briefly).fault) {
      habit.form = winner.variant.form;
      return habit;
    }
    habit.wrong_forms.emplace_back(name_of(winner.variant.form));
    std::erase_if(variants, [&](const Variant& variant) { return variant.form == winner.variant.form; });
  }
  return {.geometry = habit.geometry};
}

}  // namespace flopsmith::peak
