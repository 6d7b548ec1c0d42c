#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "bench/peak/candidates.hpp"
#include "bench/peak/chain_runner.hpp"
#include "bench/suites/planning.hpp"

namespace flopsmith {
namespace {

using peak::Candidate;
using peak::Variant;

/// The first of the fastest. Earlier candidates are the plainer ones, so noise alone does not displace them.
Candidate race(peak::ChainRunner& runner, std::span<const Variant> variants,
               std::span<const peak::Geometry> geometries, double margin) {
  Candidate best;
  for (const Variant& variant : variants) {
    for (const peak::Geometry& geometry : geometries) {
      const Candidate candidate = runner.try_out(variant, geometry);
      if (candidate.flops_per_second() > best.flops_per_second() * (1 + margin)) best = candidate;
    }
  }
  return best;
}

/// Each form, at a width and chain count that are likely to reach the peak.
std::vector<Variant> form_variants(const DeviceInfo& device, Scalar type) {
  const int width = peak::natural_width(device, type);
  const int chains = peak::chain_counts(device, type, width).front();
  const auto forms = peak::forms_for(type);
  std::vector<Variant> variants;
  variants.reserve(forms.size());
  for (const auto form : forms) variants.push_back(peak::variant_for(device, type, width, chains, form));
  return variants;
}

std::vector<Variant> row_variants(std::span<const Row> rows, const DeviceInfo& device, peak::Form form) {
  std::vector<Variant> variants;
  for (const Row& row : rows) {
    const Scalar type = *scalar_named(row.type);
    for (const int chains :
         row.chains ? std::vector{*row.chains} : peak::chain_counts(device, type, *row.width)) {
      variants.push_back(peak::variant_for(device, type, *row.width, chains, form));
    }
  }
  return variants;
}

/// The square form nearly always wins the race.
std::vector<Source> sources_of(const std::vector<Row>& rows, bool races_forms, const DeviceInfo& device) {
  const Row& first = rows.front();
  if (first.device != device.index || first.status == Status::skipped) return {};
  std::vector<Source> sources;
  if (races_forms) sources.push_back(peak::source(form_variants(device, *scalar_named(first.type))));
  sources.push_back(peak::source(row_variants(rows, device, peak::Form::square)));
  return sources;
}

/// Measures the peak cases of one card.
class PeakRun {
 public:
  explicit PeakRun(const Settings& settings)
      : forced_(settings.peak),
        rule_(settings.quick ? SamplingRule{.sample_seconds = 0.004, .min_samples = 3, .budget_seconds = 0.02}
                             : SamplingRule{.sample_seconds = 0.01, .budget_seconds = 0.2}) {}

  /// The rows have one device, type and width.
  void run(Session& session, std::span<const Row> rows) {
    const Row* current = &rows.front();
    const auto alive = [&] { session.working_on(*current); };
    alive();
    Device& device = session.device(current->device);
    const Candidate habit = habit_of(device, *scalar_named(current->type), alive);

    const peak::Form form = habit.variant.form;
    peak::ChainRunner runner(device, row_variants(rows, device.info(), form), forced_, alive);
    // Each block size costs a CPU driver another compilation.
    const auto geometries =
        device.info().type == DeviceType::gpu ? peak::geometries(device.info()) : std::vector{habit.geometry};
    for (const Row& row : rows) {
      current = &row;
      const Candidate best = race(runner, row_variants({&row, 1}, device.info(), form), geometries, 0);
      session.finish(finished(row, runner.measure(best, rule_), device.info()));
    }
  }

 private:
  /// The form and launch size that suit the device for this type, raced once.
  Candidate habit_of(Device& device, Scalar type, const std::function<void()>& alive) {
    const DeviceInfo& info = device.info();
    const std::pair key(info.index, type);
    if (const auto known = habits_.find(key); known != habits_.end()) return known->second;

    const auto variants = form_variants(info, type);
    peak::ChainRunner runner(device, variants, forced_, alive);
    constexpr double margin = 0.03;
    const Candidate by_size = race(runner, {variants.data(), 1}, peak::geometries(info), margin);
    return habits_[key] = race(runner, variants, {&by_size.geometry, 1}, margin);
  }

  static Row finished(Row row, const peak::Measured& measured, const DeviceInfo& device) {
    const auto& [variant, geometry, estimate] = measured.candidate;
    row.chains = variant.chains;
    row.details = {{"form", std::string(name_of(variant.form))},
                   {"blocks", std::to_string(geometry.blocks)},
                   {"block_size", std::to_string(geometry.block_size)},
                   {"iterations", std::to_string(geometry.iterations)},
                   {"unroll", std::to_string(variant.unroll)}};
    if (measured.fault) return without_number(row, Status::wrong, *measured.fault);
    return with_flop_rate(row, measured.timing, flops(variant, geometry), device);
  }

  PeakSettings forced_;
  SamplingRule rule_;
  std::map<std::pair<int, Scalar>, Candidate> habits_;
};

std::optional<std::string> beyond_limits(const PeakSettings& forced, const DeviceInfo& device) {
  const auto usual = peak::geometries(device).front();
  const auto block_size = static_cast<std::uint64_t>(forced.block_size.value_or(usual.block_size));
  if (block_size > device.max_work_group) {
    return fmt::format("--block-size {} is over the device's limit of {}", block_size, device.max_work_group);
  }
  const std::uint64_t most_items = std::min<std::uint64_t>(device.max_buffer_bytes / 4, 1 << 28);
  if (static_cast<std::uint64_t>(forced.blocks.value_or(usual.blocks)) > most_items / block_size) {
    return fmt::format("{} blocks of {} are over the limit of {} work-items",
                       forced.blocks.value_or(usual.blocks), block_size, most_items);
  }
  const auto most_iterations = peak::max_steps / peak::variant_for(device, {}, 1, 1, {}).unroll;
  if (forced.iterations > most_iterations) {
    return fmt::format("--iterations {} is over the limit of {}", *forced.iterations, most_iterations);
  }
  return std::nullopt;
}

std::vector<Row> rows_for(const DeviceInfo& device, const std::string& type, int width,
                          const PeakSettings& forced) {
  const std::string vector = width == 1 ? type : type + std::to_string(width);
  const auto row = [&](const std::string& kind, std::optional<int> chains) {
    return Row{.device = device.index,
               .suite = "peak",
               .name = vector + ' ' + kind,
               .type = type,
               .width = width,
               .chains = chains,
               .unit = "GFLOP/s"};
  };
  if (forced.chains.empty()) return {row("dependent", 1), row("independent", std::nullopt)};
  std::vector<Row> rows;
  rows.reserve(forced.chains.size());
  for (const int chains : forced.chains) {
    rows.push_back(row(chains == 1 ? "dependent" : fmt::format("chains={}", chains), chains));
  }
  return rows;
}

}  // namespace

std::vector<Case> plan_peak(const Card& card, const Settings& settings) {
  const auto run = std::make_shared<PeakRun>(settings);
  const auto widths = or_default(settings.peak.widths, {1, 2, 4, 8, 16});
  std::vector<Case> cases;
  for (const DeviceInfo& device : card.selected) {
    const auto impossible = beyond_limits(settings.peak, device);
    for (const std::string& type : types_of(settings)) {
      for (const int width : widths) {
        Case next{
            .name = fmt::format("peak {} x{}", type, width),
            .rows = rows_for(device, type, width, settings.peak),
            .impossible = impossible.has_value(),
            .expected_seconds = settings.quick ? 0.4 : 0.7,
            .run = [run](Session& session, const Attempt& attempt) { run->run(session, attempt.rows); }};
        if (const auto reason = impossible ? impossible : type_unavailable(type, device)) {
          for (Row& row : next.rows) row = without_number(row, Status::skipped, *reason);
        }
        next.likely_sources = std::bind_front(sources_of, next.rows, width == widths.front());
        cases.push_back(std::move(next));
      }
    }
  }
  return cases;
}

}  // namespace flopsmith
