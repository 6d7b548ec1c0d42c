#pragma once

#include <filesystem>
#include <vector>

#include "results/run.hpp"

// Invented runs, for tests alone.
namespace flopsmith::samples {

/// The models that generated runs take turns with: three GPUs, each on OpenCL and CUDA, and a processor.
constexpr unsigned generated_models = 4;

/// A clean standard run of model `seed % generated_models`, about as large as a real one. Each card is within
/// 1% of its model's usual speed, times `speed`. The same arguments give the same run.
Run generated_run(unsigned seed, double speed = 1);

/// Writes the run at its place in the dataset, and returns the file's path.
std::filesystem::path add_to_dataset(const std::filesystem::path& dataset, const Run& run);

/// The same for the runs of seeds 0 to `count` - 1.
std::vector<std::filesystem::path> generate_dataset(const std::filesystem::path& dataset, unsigned count);

}  // namespace flopsmith::samples
