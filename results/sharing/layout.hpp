#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "results/run.hpp"

// A dataset is a folder, usually in git, that holds:
//
//     runs/MODEL/DATE-FINGERPRINT.json     a cleaned result file
//     profiles/MODEL/FINGERPRINT.json      tuned kernels that came with one
namespace flopsmith::sharing {

inline constexpr std::string_view runs_folder = "runs";
inline constexpr std::string_view profiles_folder = "profiles";

/// Equal for two devices that should give the same figures, whatever their runtime, driver or machine. It is
/// `normalized_name`, and for a processor also its kind and number of cores. Safe as a file name and in a
/// URL.
std::string model_key(const DeviceInfo& device);

/// 16 hexadecimal digits that stand for `content`.
std::string fingerprint(std::string_view content);

/// Stands for the run's measurements alone, so it stays when the file is saved again or its text is edited.
std::string fingerprint(const Run& run);

/// Where a cleaned run goes, from the dataset's root. MODEL is that of the first device with a number.
std::filesystem::path place_of(const Run& run);

/// The dataset in `folder`: its results/dataset/ if it is a copy of this project, or else itself.
std::filesystem::path dataset_root(const std::filesystem::path& folder);

/// Each list is sorted, and its paths start with `root`.
struct DatasetFiles {
  std::filesystem::path root;
  std::vector<std::filesystem::path> runs;
  std::vector<std::filesystem::path> profiles;
  std::vector<std::filesystem::path> strays;  ///< What has no place in the layout. Links are never followed.
};

/// The files of `dataset_root(folder)`. Throws InputError if that is no folder, or cannot be read.
DatasetFiles list_dataset(const std::filesystem::path& folder);

}  // namespace flopsmith::sharing
