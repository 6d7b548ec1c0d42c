#include "bench/site/site_folder.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <set>
#include <system_error>

#include "results/error.hpp"
#include "results/files.hpp"

namespace flopsmith::site {
namespace {

namespace fs = std::filesystem;

constexpr const char* marker = ".flopsmith-site";

std::set<fs::path> names_in(const fs::path& folder) {
  std::set<fs::path> names;
  for (const auto& entry : fs::directory_iterator(folder)) names.insert(entry.path().filename());
  return names;
}

}  // namespace

SiteFolder::SiteFolder(fs::path folder) : folder_(std::move(folder)), draft_(folder_ / ".flopsmith-draft") {
  const bool is_ours = is_regular_file(folder_ / marker) && !is_symlink(folder_ / devices_folder);
  if (!is_ours && exists(folder_) && !(is_directory(folder_) && fs::is_empty(folder_))) {
    throw InputError(fmt::format("{} is neither an empty folder nor a site that 'bench dataset build' made",
                                 folder_.string()));
  }
  create_directories(folder_);
  if (!is_ours)
    replace_file(folder_ / marker, "'bench dataset build' may replace the site in this folder.\n");
  remove_all(draft_);
  create_directories(draft_ / devices_folder);
}

SiteFolder::~SiteFolder() {
  std::error_code ignored;
  remove_all(draft_, ignored);
}

void SiteFolder::check_written() const {
  if (open_file_.fail()) {
    throw InputError(fmt::format("cannot write {}: {}", (folder_ / open_name_).string(),
                                 std::generic_category().message(errno)));
  }
}

void SiteFolder::append(const fs::path& name, std::string_view text) {
  if (name != open_name_) {
    open_name_ = name;
    open_file_ = std::ofstream(draft_ / name, std::ios::binary | std::ios::app);
  }
  open_file_ << text << std::flush;
  check_written();
}

void SiteFolder::publish() {
  open_file_.close();
  check_written();
  // In this order no link ever leads to a missing page.
  const fs::path devices = folder_ / devices_folder;
  create_directories(devices);
  const std::set<fs::path> pages = names_in(draft_ / devices_folder);
  for (const fs::path& name : pages) fs::rename(draft_ / devices_folder / name, devices / name);
  fs::remove(draft_ / devices_folder);
  for (const fs::path& name : names_in(draft_)) fs::rename(draft_ / name, folder_ / name);
  for (const fs::path& name : names_in(devices)) {
    if (name.extension() == ".html" && !pages.contains(name)) fs::remove(devices / name);
  }
}

}  // namespace flopsmith::site
