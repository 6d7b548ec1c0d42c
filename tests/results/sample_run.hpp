#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "results/run.hpp"

namespace flopsmith::samples {

// The indexes of the sample devices. The first two are one card, and so are the last two.
constexpr int gpu_cuda = 0;
constexpr int gpu_opencl = 1;
constexpr int cpu_opencl = 2;
constexpr int cpu_host = 3;

Row peak_row(int device, const std::string& type, int width, int chains, double gflops);
Row gemm_row(int device, const std::string& type, Shape shape, double gflops, const std::string& peer = "");
Row requested_row(int device, const std::string& profile, double gflops);

/// A complete run on the sample devices.
Run run_of(std::vector<Row> rows);

/// Invented figures, with every member of the model set somewhere.
Run full_run();

/// A new, empty folder, which is removed when the tests end.
std::filesystem::path scratch_folder();

/// The message of the InputError that `action` throws, or "no error".
std::string error_of(const std::function<void()>& action);

}  // namespace flopsmith::samples
