#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bench/profiles/profile.hpp"
#include "results/run.hpp"

namespace flopsmith::sharing {

struct SharedFile {
  std::filesystem::path place;  ///< From the dataset's root.
  std::string text;
};

/// All that leaves the machine.
struct Submission {
  Run run;
  std::vector<SharedFile> files;   ///< The run's, then one for each model that has tuned kernels here.
  std::vector<std::string> notes;  ///< For the user, who may expect something that is not there.
};

/// Throws InputError if the file cannot be read, or a dataset's check would refuse its run.
Submission prepare_submission(const std::filesystem::path& result_file);

SharedFile file_of(const Profile& cleaned_profile, const std::string& model);

/// Writes the files into the user's data folder, laid out as a dataset, and returns their paths.
std::vector<std::string> keep(const Submission& submission);

}  // namespace flopsmith::sharing
