#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "results/sharing/layout.hpp"
#include "results/sharing/many_runs.hpp"

namespace flopsmith::sharing {

/// What keeps a cleaned run out of a dataset, whatever else is in it.
std::vector<std::string> problems_of(const Run& run);

struct Checked {
  std::size_t runs = 0;
  std::size_t profiles = 0;
  std::size_t bad_files = 0;
};

/// Gives `report` one line for each problem, starting with the file's path. Throws InputError if the folder
/// cannot be read.
Checked check_dataset(const std::filesystem::path& folder,
                      const std::function<void(const std::string&)>& report);

/// The same, and `sound` visits the runs that pass, without their findings. Its `at_once` meets duplicates
/// too.
Checked check_dataset(const DatasetFiles& files, const std::function<void(const std::string&)>& report,
                      const RunVisitors& sound);

}  // namespace flopsmith::sharing
