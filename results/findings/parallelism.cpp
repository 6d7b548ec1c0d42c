// What a kernel must offer for the device to reach its peak.

#include <fmt/core.h>

#include <algorithm>

#include "results/findings/rules.hpp"
#include "results/hardware/identity.hpp"
#include "results/hardware/lanes.hpp"
#include "results/saturation.hpp"
#include "results/series.hpp"

namespace flopsmith::findings {
namespace {

using report::is_dependent_chain;

/// A rate under this share of the best is held back by something.
constexpr double held_back = 0.85;

/// One instruction of these holds several operations, all from one work-item.
bool is_vliw(const DeviceInfo& device) {
  const Architecture family = identify(device).architecture;
  return family == Architecture::r700 || family == Architecture::evergreen ||
         family == Architecture::northern_islands;
}

/// The peak rows of the device and type of `like`.
Filter peaks_like(const Row& like) {
  return
      [&like](const Row& row) { return is_peak(row) && row.device == like.device && row.type == like.type; };
}

const Row* dependent_chain(const Evidence& evidence, const Row& like, int width) {
  return evidence.fastest(
      [&](const Row& row) { return peaks_like(like)(row) && row.width == width && is_dependent_chain(row); });
}

std::string vector_name(const Row& row) {
  return row.width.value_or(1) == 1 ? "scalar " + row.type : row.type + std::to_string(*row.width);
}

/// Such as "4 chains in each of 128 threads a unit".
std::string parallelism_of(const Row& row) {
  const std::string chains = row.chains == 1 ? "one chain" : fmt::format("{} chains", row.chains.value_or(0));
  return row.threads > 1 ? fmt::format("{} in each of {} threads a unit", chains, *row.threads) : chains;
}

}  // namespace

void superscalar_limit(Evidence& evidence) {
  const Row* best = evidence.lead_peak();
  if (best == nullptr || best->type != "float") return;
  const int lanes = superscalar_lanes(evidence.device_of(*best));
  const Row* chain = dependent_chain(evidence, *best, 1);
  if (lanes == 0 || chain == nullptr || !chain->measurement->peak_percent) return;
  // Well below two thirds, something else is the limit. Above it, the clock is not the one that was assumed.
  const Contrast share{*chain->measurement->peak_percent / 100, evidence.noise(*chain)};
  if (share.ratio < 0.58 || share.surely_over(2.0 / 3)) return;

  std::string text = fmt::format(
      "One dependent chain stops at {} of the peak. The schedulers feed only {} of a unit's {} lanes, or "
      "2/3, unless a "
      "thread's next instruction is independent of its last.",
      percent(share.ratio), lanes * 2 / 3, lanes);
  Rows rows{chain};
  if (const Contrast gain = evidence.contrast(*best, *chain); gain.surely_over(1.05)) {
    text += fmt::format(" {} lift it to {}.", is_dependent_chain(*best) ? "Vectors" : "Independent chains",
                        percent(share.ratio * gain.ratio));
    rows.push_back(best);
  }
  evidence.add("superscalar", text, rows);
}

void needs_vectors(Evidence& evidence) {
  const Row* lead = evidence.lead_peak();
  if (lead == nullptr || evidence.has("superscalar")) return;
  // There, independent scalars would fill an instruction as well as a vector does.
  const bool vliw = is_vliw(evidence.device_of(*lead));
  Rows by_width;
  for (const int width : {1, 2, 4, 8, 16}) {
    const Row* row = vliw ? dependent_chain(evidence, *lead, width) : evidence.fastest([&](const Row& other) {
      return peaks_like(*lead)(other) && other.width == width;
    });
    if (row != nullptr) by_width.push_back(row);
  }
  if (by_width.empty()) return;
  const Row* best = *std::ranges::max_element(by_width, {}, [](const Row* row) { return speed_of(*row); });
  const auto falls_short = [&](const Row* row) {
    return evidence.contrast(*row, *best).surely_under(held_back);
  };
  if (!falls_short(by_width.front())) return;

  const Row* enough = *std::ranges::find_if_not(by_width, falls_short);
  const auto share = [&](const Row* row) { return percent(evidence.contrast(*row, *best).ratio); };
  std::string text = fmt::format("{} needs vectors of width {}: {} reaches only {} of the best rate.",
                                 vliw ? "One dependent chain" : "The device", enough->width.value(),
                                 vector_name(*by_width.front()), share(by_width.front()));
  if (by_width.back()->width > best->width && evidence.contrast(*by_width.back(), *best).surely_under(0.9)) {
    text += fmt::format(" Wider is not better: {} falls back to {}.", vector_name(*by_width.back()),
                        share(by_width.back()));
  }
  evidence.add("needs-vectors", text, by_width);
}

void latency_bound(Evidence& evidence) {
  const Filter is_rate = [](const Row& row) { return row.suite == "ilp" && row.series == series::ilp::rate; };
  const Row* lead = evidence.fastest([&](const Row& row) { return is_rate(row) && row.type == "float"; });
  if (lead == nullptr) lead = evidence.fastest(is_rate);
  if (lead == nullptr) return;
  const auto alike = [&](const Row& row) { return row.device == lead->device && row.type == lead->type; };
  const Rows rates = evidence.where([&](const Row& row) { return is_rate(row) && alike(row); });
  const auto saturation = saturation_of(rates, lead->device, lead->type);
  if (!saturation) return;
  const Row* enough = saturation->least_parallel;
  // With as many threads as the saturating launch has, so that only the chains differ.
  const Row* one = evidence.fastest([&](const Row& row) {
    return is_rate(row) && alike(row) && row.chains == 1 && row.threads == enough->threads;
  });
  if (enough->chains == 1 || one == nullptr) {
    one = *std::ranges::min_element(rates, {},
                                    [](const Row* row) { return std::pair(row->chains, row->threads); });
  }
  const Contrast share = evidence.contrast(*one, *saturation->best);
  if (one->chains != 1 || !share.surely_under(held_back)) return;

  Rows rows{one, enough};
  std::string wait = "each FMA waits for the last";
  if (const Row* latency = evidence.fastest(
          [&](const Row& row) { return row.series == series::ilp::latency && alike(row); })) {
    if (const auto mhz = latency->measurement->load.clock_mhz) {
      wait =
          fmt::format("each FMA waits {:.1f} cycles for the last", latency->measurement->value * *mhz / 1000);
    }
    rows.push_back(latency);
  }
  const Row* fewer_chains = saturation->least_chains;
  evidence.add(
      "latency-bound",
      fmt::format("With {}, {} is latency-bound at {} of the best rate: {}. The device saturates from {}{}.",
                  parallelism_of(*one), lead->type, percent(share.ratio), wait, parallelism_of(*enough),
                  fewer_chains == enough ? "" : ", or from " + parallelism_of(*fewer_chains)),
      rows);
}

void needs_chains(Evidence& evidence) {
  const Row* best = evidence.lead_peak();
  if (best == nullptr || evidence.has("superscalar") || evidence.has("latency-bound")) return;
  const DeviceInfo& device = evidence.device_of(*best);
  // A CPU's scalars are held back by their width too, so it is judged at its best one.
  const bool cpu = device.type == DeviceType::cpu;
  const int width = cpu ? best->width.value() : 1;
  const Row* one = dependent_chain(evidence, *best, width);
  const Row* many = evidence.fastest(
      [&](const Row& row) { return peaks_like(*best)(row) && row.width == width && row.chains > 1; });
  if (one == nullptr || many == nullptr || is_vliw(device)) return;
  const Contrast share = evidence.contrast(*one, *many);
  if (!share.surely_under(held_back)) return;
  // A full GPU has other threads to run meanwhile, so there the cause is not known.
  evidence.add(
      cpu ? "latency-bound" : "needs-chains",
      fmt::format("One dependent chain of {} {}reaches only {} of what {} independent chains do.",
                  vector_name(*one), cpu ? "is latency-bound: each FMA waits for the last, and it " : "",
                  percent(share.ratio), many->chains.value()),
      {one, many});
}

}  // namespace flopsmith::findings
