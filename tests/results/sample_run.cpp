#include "tests/results/sample_run.hpp"

#include <fmt/format.h>

#include "results/error.hpp"
#include "results/files.hpp"
#include "results/shape.hpp"

namespace flopsmith::samples {
namespace {

Inventory inventory() {
  const DeviceInfo cuda{.index = gpu_cuda,
                        .card = 0,
                        .runtime = Runtime::cuda,
                        .type = DeviceType::gpu,
                        .name = "NVIDIA H100 80GB HBM3",
                        .vendor = "NVIDIA",
                        .platform = "CUDA",
                        .driver = "580.65",
                        .runtime_version = "CUDA 13.0, NVRTC 13.0",
                        .compute_capability = ComputeCapability{9, 0},
                        .locator = "0",
                        .uuid = "00112233",
                        .pci_address = "0000:17:00.0",
                        .compute_units = 132,
                        .clock_mhz = 1980,
                        .has_double = true,
                        .has_half = true,
                        .max_work_group = 1024,
                        .local_memory_bytes = 227 << 10,
                        .global_memory_bytes = 80ULL << 30,
                        .max_buffer_bytes = 20ULL << 30,
                        .cache_bytes = 50 << 20,
                        .peak_gbps = 3352,
                        .peak_gflops = {{"float", 66908}, {"double", 33454}},
                        .matrix_peak_gflops = {{"half", 1070531}, {"double", 66908}}};
  DeviceInfo opencl = cuda;
  opencl.index = gpu_opencl;
  opencl.runtime = Runtime::opencl;
  opencl.platform = "NVIDIA CUDA";
  opencl.runtime_version = "OpenCL 3.0 CUDA";
  const DeviceInfo cpu{.index = cpu_opencl,
                       .card = 1,
                       .type = DeviceType::cpu,
                       .name = "pthread-AMD EPYC 7B13",
                       .vendor = "AuthenticAMD",
                       .board = "EPYC",
                       .platform = "Portable Computing Language",
                       .driver = "3.1",
                       .runtime_version = "OpenCL 3.0 PoCL",
                       .cpu = CpuInfo{"zen3", 2, 256},
                       .compute_units = 4,
                       .clock_mhz = 3241.5,
                       .clock_measured = true,
                       .float_vector_width = 8,
                       .has_double = true};
  DeviceInfo host = cpu;
  host.index = cpu_host;
  host.runtime = Runtime::host;
  return {.devices = {cuda, opencl, cpu, host}};
}

Row measured(int device, const std::string& suite, const std::string& type, double gflops) {
  Measurement measurement{.value = gflops, .spread_percent = 0.25, .samples = {0.0025, 0.002625, 0.00275}};
  if (device == gpu_cuda || device == gpu_opencl)
    measurement.peak_percent = gflops / (type == "float" ? 669.08 : 334.54);
  return {.device = device,
          .suite = suite,
          .type = type,
          .unit = "GFLOP/s",
          .status = Status::ok,
          .measurement = measurement};
}

}  // namespace

Row peak_row(int device, const std::string& type, int width, int chains, double gflops) {
  Row row = measured(device, "peak", type, gflops);
  row.name = fmt::format("{}{} {}", type, width == 1 ? "" : fmt::to_string(width),
                         chains == 1 ? "dependent" : "independent");
  row.width = width;
  row.chains = chains;
  row.details = {{"form", "fma(x,x,c)"}, {"blocks", "1056"}};
  return row;
}

Row gemm_row(int device, const std::string& type, Shape shape, double gflops, const std::string& peer) {
  Row row = measured(device, "gemm", type, gflops);
  row.name = fmt::format("{} {} NN{}{}", type, to_string(shape), peer.empty() ? "" : " ", peer);
  const ProfileUse profile{"hopper", ProfileLevel::architecture, "this device has not been tuned"};
  row.gemm = peer.empty() ? GemmCase{.shape = shape, .profile = profile}
                          : GemmCase{.shape = shape, .implementation = peer, .version = "1.2.3"};
  return row;
}

Row requested_row(int device, const std::string& profile, double gflops) {
  Row row = gemm_row(device, "float", {4096, 4096, 4096}, gflops);
  row.name += " profile=" + profile;
  row.gemm.value().profile = ProfileUse{.name = profile, .level = ProfileLevel::requested};
  return row;
}

Run run_of(std::vector<Row> rows) {
  return {.flopsmith_version = "0.1.0",
          .started = "2027-01-02T09:45:16Z",
          .seconds = 18.25,
          .complete = true,
          .system = "Linux 6.1 x86_64",
          .inventory = inventory(),
          .rows = std::move(rows)};
}

Run full_run() {
  const Shape big{4096, 4096, 4096};
  const Shape small{1536, 1536, 1536};
  Run run = run_of({
      peak_row(gpu_cuda, "float", 1, 1, 44100),
      peak_row(gpu_cuda, "float", 1, 8, 66400),
      peak_row(gpu_opencl, "float", 1, 1, 44000),
      peak_row(gpu_opencl, "float", 1, 4, 66300),
      peak_row(gpu_cuda, "double", 4, 1, 33200),
      peak_row(gpu_cuda, "double", 4, 2, 33300),
      without_number(peak_row(gpu_opencl, "double", 4, 1, 1), Status::wrong,
                     "output 7 differs from the host's"),
      without_number(peak_row(gpu_opencl, "double", 4, 2, 1), Status::timeout, "no progress for 60 s"),
      gemm_row(gpu_cuda, "float", big, 52000),
      gemm_row(gpu_opencl, "float", big, 49000),
      gemm_row(gpu_cuda, "float", big, 50000, "cublas"),
      gemm_row(gpu_opencl, "float", big, 20000, "clblast"),
      requested_row(gpu_cuda, "fermi", 31000),
      requested_row(gpu_opencl, "fermi", 30000),
      gemm_row(cpu_opencl, "double", small, 88.5),
      gemm_row(cpu_host, "double", small, 92.25, "openblas"),
      {.device = cpu_opencl,
       .suite = "kernel",
       .name = "saxpy",
       .unit = "us",
       .details = {{"file", "saxpy.cl"}},
       .status = Status::unchecked,
       .reason = "no reference was given",
       .measurement =
           Measurement{.value = 12.5, .spread_percent = 7, .timer = Timer::host, .samples = {1.25e-5}}},
  });
  run.inventory.missing = {{Runtime::cuda, "the driver is too old", "Install driver 580 or later."}};
  run.settings = {.suites = {"peak", "gemm"},
                  .devices = {"0", "EPYC"},
                  .runtime = Runtime::cuda,
                  .types = {"float"},
                  .quick = true,
                  .timeout_seconds = 30,
                  .peak = {.widths = {1, 4},
                           .chains = {1, 8},
                           .blocks = 1056,
                           .block_size = 256,
                           .iterations = 1LL << 40},
                  .gemm = {.shapes = {big, {1, 2, 3}},
                           .transposes = {"NN", "TN"},
                           .alpha = 0,
                           .beta = -0.5,
                           .profiles = {"fermi"},
                           .peers = {"cublas"},
                           .sweep = true},
                  .tune = {.budget_seconds = 5, .all_classes = true}};
  run.settings.sustain_seconds = 30;
  run.settings.ilp = {.chains = {1, 4}, .threads = {128}};
  run.settings.sat = {.size = 100, .block_size = 96};
  run.settings.kernel = {"saxpy.cl", "saxpy", {"float:2"}, {"N=1,2"}, "N", "1", "2*N", "12*N", "plain", 1e-5};
  Row& own = run.rows.back();
  own.series = "curve";
  own.threads = 128;
  own.bytes = 1LL << 40;
  own.intensity = 0.25;
  own.measurement.value().load = {1695, ClockSource::nvml, 699.5, 61, {Throttle::power, Throttle::heat}};
  own.measurement->timeline = {{0.5, 12.25, own.measurement->load}, {1, 12.5}};
  run.cautions = {{0, "Another process used the device."}};
  run.findings = {
      {"at-peak", 0, "The device runs at its limit.", "66400 of 66908", {{gpu_cuda, "float independent"}}}};
  return run;
}

std::filesystem::path scratch_folder() {
  static int count = 0;
  auto folder = cache_directory() / fmt::format("scratch-{}", ++count);
  std::filesystem::create_directories(folder);
  return folder;
}

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace flopsmith::samples
