#include "bench/sharing/cleaning.hpp"

#include <algorithm>
#include <set>

#include "bench/peers/peer.hpp"
#include "bench/sharing/cleaned_rows.hpp"
#include "bench/sharing/public_text.hpp"

namespace flopsmith::sharing {
namespace {

using Texts = std::vector<std::string>;

Texts only(Texts texts, bool (*allowed)(std::string_view)) {
  std::erase_if(texts, [&](const std::string& text) { return !allowed(text); });
  return texts;
}

std::map<std::string, double> cleaned(std::map<std::string, double> peaks) {
  std::erase_if(peaks, [](const auto& peak) { return !is_type(peak.first); });
  return peaks;
}

DeviceInfo cleaned(const DeviceInfo& device) {
  std::optional<CpuInfo> cpu;
  if (device.cpu) {
    cpu = CpuInfo{public_text(device.cpu->microarchitecture), device.cpu->physical_cores,
                  device.cpu->vector_bits};
  }
  return {.index = device.index,
          .card = device.card,
          .runtime = device.runtime,
          .type = device.type,
          .name = public_name(device.name),
          .vendor = public_text(device.vendor),
          .board = public_name(device.board),
          .platform = public_text(device.platform),
          .driver = public_text(device.driver),
          .runtime_version = public_text(device.runtime_version),
          .compute_capability = device.compute_capability,
          .cpu = cpu,
          .compute_units = device.compute_units,
          .clock_mhz = device.clock_mhz,
          .clock_measured = device.clock_measured,
          .float_vector_width = device.float_vector_width,
          .has_double = device.has_double,
          .has_half = device.has_half,
          .max_work_group = device.max_work_group,
          .local_memory_bytes = device.local_memory_bytes,
          .global_memory_bytes = device.global_memory_bytes,
          .max_buffer_bytes = device.max_buffer_bytes,
          .cache_bytes = device.cache_bytes,
          .peak_gbps = device.peak_gbps,
          .peak_gflops = cleaned(device.peak_gflops),
          .matrix_peak_gflops = cleaned(device.matrix_peak_gflops)};
}

bool is_peer(std::string_view name) { return std::ranges::count(known_peers(), name, &PeerEntry::name) > 0; }

Settings cleaned(const Settings& settings) {
  const PeakSettings& peak = settings.peak;
  const GemmSettings& gemm = settings.gemm;
  return {.suites = only(settings.suites, is_shared_suite),
          .standard = settings.standard,
          .runtime = settings.runtime,
          .types = only(settings.types, is_type),
          .quick = settings.quick,
          .timeout_seconds = settings.timeout_seconds,
          .sustain_seconds = settings.sustain_seconds,
          .peak = {peak.widths, peak.chains, peak.blocks, peak.block_size, peak.iterations},
          .gemm = {.shapes = gemm.shapes,
                   .transposes = gemm.transposes,
                   .alpha = gemm.alpha,
                   .beta = gemm.beta,
                   .peers = only(gemm.peers, is_peer),
                   .sweep = gemm.sweep},
          .tune = {settings.tune.budget_seconds, settings.tune.all_classes},
          .ilp = {settings.ilp.chains, settings.ilp.threads},
          .sat = {settings.sat.size, settings.sat.block_size}};
}

}  // namespace

Run cleaned(const Run& run) {
  Run shared{.flopsmith_version = public_text(run.flopsmith_version),
             .started = public_text(run.started),
             .seconds = run.seconds,
             .complete = run.complete,
             .system = public_system(run.system),
             .settings = cleaned(run.settings),
             .rows = cleaned_rows(run)};
  std::set<int> used;
  for (const Row& row : shared.rows) used.insert(row.device);
  std::set<int> cards;
  for (const DeviceInfo& device : run.inventory.devices) {
    if (!used.contains(device.index)) continue;
    shared.inventory.devices.push_back(cleaned(device));
    cards.insert(device.card);
  }
  for (const Caution& caution : run.cautions) {
    if (cards.erase(caution.card) > 0) {
      shared.cautions.push_back({caution.card, "Something else may have slowed this device during the run."});
    }
  }
  return shared;
}

Profile cleaned(const Profile& profile) {
  Profile shared{.name = public_text(profile.name)};
  for (const ProfileKernel& kernel : profile.kernels) {
    if (!kernel.tuning || !is_type(kernel.type)) continue;
    const Tuning& tuning = *kernel.tuning;
    shared.kernels.push_back({.type = kernel.type,
                              .runtime = kernel.runtime,
                              .parameters = public_text(kernel.parameters),
                              .tuning = Tuning{.shape = tuning.shape,
                                               .transposes = tuning.transposes,
                                               .gflops = tuning.gflops,
                                               .device = public_name(tuning.device),
                                               .driver = public_text(tuning.driver),
                                               .generator = tuning.generator,
                                               .platform = public_text(tuning.platform)}});
  }
  return shared;
}

}  // namespace flopsmith::sharing
