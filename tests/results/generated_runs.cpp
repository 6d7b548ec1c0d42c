#include "tests/results/generated_runs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <random>

#include "results/findings.hpp"
#include "results/hardware/theoretical_peak.hpp"
#include "results/json.hpp"
#include "results/sharing/layout.hpp"

namespace flopsmith::samples {
namespace {

std::vector<DeviceInfo> devices_of(unsigned seed) {
  const auto gpu = [&](const char* name, ComputeCapability capability, int units, double mhz) {
    DeviceInfo opencl{.name = name,
                      .vendor = "NVIDIA Corporation",
                      .platform = "NVIDIA CUDA",
                      .driver = seed / generated_models % 3 == 0 ? "575.57.08" : "580.178.04",
                      .runtime_version = "OpenCL 3.0 CUDA",
                      .compute_capability = capability,
                      .compute_units = units,
                      .clock_mhz = mhz,
                      .max_work_group = 1024};
    DeviceInfo cuda = opencl;
    cuda.index = 1;
    cuda.runtime = Runtime::cuda;
    cuda.platform = "CUDA";
    cuda.runtime_version = "CUDA 13.0, NVRTC 13.0";
    return std::vector{opencl, cuda};
  };
  if (seed % generated_models == 0) return gpu("NVIDIA H100 80GB HBM3", {9, 0}, 132, 1980);
  if (seed % generated_models == 1) return gpu("NVIDIA A100-SXM4-40GB", {8, 0}, 108, 1410);
  if (seed % generated_models == 2) return gpu("NVIDIA GeForce RTX 4090", {8, 9}, 128, 2520);
  return {{.type = DeviceType::cpu,
           .name = "pthread-AMD EPYC 7B13",
           .vendor = "AuthenticAMD",
           .platform = "Portable Computing Language",
           .driver = "3.1",
           .runtime_version = "OpenCL 3.0 PoCL",
           .cpu = CpuInfo{"zen3", 16, 256},
           .compute_units = 32,
           .clock_mhz = 3240,
           .float_vector_width = 8}};
}

class Generator {
 public:
  Generator(unsigned seed, double speed) : random_(seed), speed_(speed * (1 + within(0.01))) {}

  Row peak(const DeviceInfo& device, const std::string& type, int width, int chains) {
    const int blocks = 8 * device.compute_units;
    const int iterations = 2400 / width / chains;
    const Row row{.suite = "peak",
                  .name = fmt::format("{}{} {}", type, width == 1 ? "" : fmt::to_string(width),
                                      chains == 1 ? "dependent" : "independent"),
                  .type = type,
                  .width = width,
                  .chains = chains,
                  .details = {{"block_size", "128"},
                              {"blocks", fmt::to_string(blocks)},
                              {"form", "fma(x, x, c)"},
                              {"iterations", fmt::to_string(iterations)},
                              {"unroll", "1024"}}};
    return measured(row, device, 2.0 * blocks * 128 * iterations * 1024 * width * chains, 0.98, 7);
  }

  Row gemm(const DeviceInfo& device, const std::string& type, std::int64_t size) {
    const ProfileUse profile{"global-gpu", ProfileLevel::global};
    const Row row{.suite = "gemm",
                  .name = fmt::format("{0} {1}x{1}x{1} NN", type, size),
                  .type = type,
                  .gemm = GemmCase{.shape = {size, size, size}, .profile = profile},
                  .details = {{"parameters", "tiled tile_m=128 tile_n=128 tile_k=8 item_m=8 item_n=8"},
                              {"unit", "fma"}}};
    return measured(row, device, 2.0 * static_cast<double>(size * size * size), 0.78, 31);
  }

 private:
  double within(double share) { return share * (static_cast<double>(random_()) / 0x1p31 - 1); }

  Row measured(Row row, const DeviceInfo& device, double flops, double share, std::size_t count) {
    const double peak = device.peak_gflops.at(row.type);
    Measurement measurement{.samples = std::vector<double>(count)};
    for (double& sample : measurement.samples)
      sample = flops / (1e9 * peak * share * speed_) * (1 + within(0.002));
    const auto median = [](std::vector<double> values) {
      std::ranges::sort(values);
      return values[values.size() / 2];
    };
    const double seconds = median(measurement.samples);
    std::vector<double> deviations = measurement.samples;
    for (double& deviation : deviations) deviation = std::abs(deviation - seconds);
    measurement.value = flops / seconds / 1e9;
    measurement.spread_percent = 100 * median(deviations) / seconds;
    measurement.load = {.clock_mhz = device.clock_mhz * (1 + within(0.001)),
                        .clock_source = ClockSource::counted};
    measurement.peak_percent =
        100 * measurement.value / peak * device.clock_mhz / *measurement.load.clock_mhz;
    row.device = device.index;
    row.unit = "GFLOP/s";
    row.status = Status::ok;
    row.measurement = measurement;
    return row;
  }

  std::mt19937 random_;
  double speed_;
};

}  // namespace

Run generated_run(unsigned seed, double speed) {
  Run run{
      .flopsmith_version = "0.1.0",
      .started = fmt::format("2027-01-{:02}T{:02}:{:02}:00Z", 1 + seed % 28, seed / 28 % 24, seed / 672 % 60),
      .seconds = 13.5,
      .complete = true,
      .system = "Linux 6.1 x86_64",
      .settings = {.suites = {"peak", "gemm"}, .standard = true},
      .inventory = {.devices = devices_of(seed)}};
  Generator generator(seed, speed);
  for (DeviceInfo& device : run.inventory.devices) {
    device.has_double = true;
    device.peak_gflops = theoretical_peaks(device);
    for (const char* type : {"float", "double"}) {
      for (const int width : {1, 2, 4, 8, 16}) {
        for (const int chains : {1, 4}) run.rows.push_back(generator.peak(device, type, width, chains));
      }
      for (const int size : {1024, 4096}) run.rows.push_back(generator.gemm(device, type, size));
    }
  }
  run.findings = findings_of(run);
  return run;
}

std::filesystem::path add_to_dataset(const std::filesystem::path& dataset, const Run& run) {
  auto path = dataset / sharing::place_of(run);
  create_directories(path.parent_path());
  std::ofstream(path) << compact_text(run);
  return path;
}

std::vector<std::filesystem::path> generate_dataset(const std::filesystem::path& dataset, unsigned count) {
  std::vector<std::filesystem::path> paths(count);
  for (unsigned seed = 0; seed < count; ++seed) paths[seed] = add_to_dataset(dataset, generated_run(seed));
  return paths;
}

}  // namespace flopsmith::samples
