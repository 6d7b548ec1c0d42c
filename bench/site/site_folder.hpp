#pragma once

#include <filesystem>
#include <fstream>
#include <string>

namespace flopsmith::site {

inline constexpr const char* devices_folder = "devices";

/// Where a site goes. Files are written aside, so the site that was there stays whole until `publish`.
/// Everything here throws InputError or std::filesystem::filesystem_error.
class SiteFolder {
 public:
  /// Refuses a folder that holds something, unless that is a site.
  explicit SiteFolder(std::filesystem::path folder);
  SiteFolder(const SiteFolder&) = delete;
  SiteFolder& operator=(const SiteFolder&) = delete;
  ~SiteFolder();

  /// Adds to the end of the file with this path within the site.
  void append(const std::filesystem::path& name, std::string_view text);

  /// Moves the files into place, and removes the pages of devices that have gone.
  void publish();

 private:
  void check_written() const;

  std::filesystem::path folder_;
  std::filesystem::path draft_;
  std::filesystem::path open_name_;
  std::ofstream open_file_;
};

}  // namespace flopsmith::site
