#include "results/sharing/layout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/nil_generator.hpp>
#include <map>
#include <tuple>

#include "results/error.hpp"
#include "results/hardware/identity.hpp"
#include "results/hardware/words.hpp"
#include "results/text.hpp"

namespace flopsmith::sharing {
namespace {

namespace fs = std::filesystem;

/// Normalizing a name takes about as long as reading a whole file, and a dataset repeats few names.
const std::string& remembered_name(const DeviceInfo& device) {
  constexpr std::size_t most_names = 4096;
  thread_local std::map<std::tuple<std::string, std::string, DeviceType>, std::string> names;
  if (names.size() > most_names) names.clear();
  std::string& name = names[{device.name, device.board, device.type}];
  if (name.empty()) name = normalized_name(device);
  return name;
}

/// A repository's own files, such as its README, its licence and its CI.
bool is_housekeeping(const fs::directory_entry& entry) {
  const std::string name = entry.path().filename().string();
  if (name.starts_with('.')) return entry.path().extension() != ".json";
  return entry.is_regular_file() && (name.ends_with(".md") || name.starts_with("LICENSE"));
}

void list_below(const fs::path& folder, std::vector<fs::path>& files, std::vector<fs::path>& strays) {
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_symlink() && entry.is_directory()) continue;
    const bool is_json =
        !entry.is_symlink() && entry.is_regular_file() && entry.path().extension() == ".json";
    (is_json ? files : strays).push_back(entry.path());
  }
}

}  // namespace

std::string model_key(const DeviceInfo& device) {
  std::string key = remembered_name(device);
  if (device.type != DeviceType::cpu || !device.cpu) return key;
  // Cloud machines give many processors one name, and rent out a part of each.
  const std::string kind = words_of(device.cpu->microarchitecture.substr(0, 40));
  if (!kind.empty()) key += '-' + kind;
  if (device.cpu->physical_cores > 0) key += fmt::format("-{}-core", device.cpu->physical_cores);
  std::ranges::replace(key, ' ', '-');
  return key;
}

std::string fingerprint(std::string_view content) {
  const auto digest =
      boost::uuids::name_generator_sha1(boost::uuids::nil_uuid())(content.data(), content.size());
  return fmt::format("{:02x}", fmt::join(digest.begin(), digest.begin() + 8, ""));
}

std::string fingerprint(const Run& run) {
  // Sorted and rounded, so that neither the order of the rows nor a tool's last digits count.
  std::vector<float> sums;
  for (const Row& row : run.rows) {
    if (!row.measurement) continue;
    double sum = 0;
    for (const double sample : row.measurement->samples) sum += sample;
    sums.push_back(static_cast<float>(sum));
  }
  std::ranges::sort(sums);
  std::string text;
  for (const float sum : sums)
    fmt::format_to(std::back_inserter(text), "{:x} ", std::bit_cast<std::uint32_t>(sum));
  return fingerprint(text);
}

fs::path place_of(const Run& run) {
  std::string model = "unknown";
  for (const DeviceInfo& device : run.inventory.devices) {
    const auto measured = [&](const Row& row) { return row.device == device.index && row.measurement; };
    if (std::ranges::none_of(run.rows, measured)) continue;
    model = model_key(device);
    break;
  }
  std::string date = run.started.substr(0, 10);
  std::erase_if(date, [](char letter) { return letter != '-' && (letter < '0' || letter > '9'); });
  return fs::path(runs_folder) / model / fmt::format("{}-{}.json", date, fingerprint(run));
}

fs::path dataset_root(const fs::path& folder) {
  const fs::path in_project = folder / "results" / "dataset";
  std::error_code absent;
  const auto is_folder = [&](const fs::path& path) {
    return fs::is_directory(fs::symlink_status(path, absent));
  };
  return is_folder(in_project.parent_path()) && is_folder(in_project) ? in_project : folder;
}

DatasetFiles list_dataset(const fs::path& folder) {
  DatasetFiles files{.root = dataset_root(folder)};
  try {
    for (const fs::directory_entry& entry : fs::directory_iterator(files.root)) {
      const fs::path name = entry.path().filename();
      if (!entry.is_symlink() && entry.is_directory() && (name == runs_folder || name == profiles_folder)) {
        list_below(entry.path(), name == runs_folder ? files.runs : files.profiles, files.strays);
      } else if (entry.is_symlink() || !is_housekeeping(entry)) {
        files.strays.push_back(entry.path());
      }
    }
  } catch (const fs::filesystem_error& error) {
    const fs::path& unread = error.path1().empty() ? files.root : error.path1();
    throw InputError(
        fmt::format("cannot read the dataset: {}: {}", printable(unread.string()), error.code().message()));
  }
  for (auto* list : {&files.runs, &files.profiles, &files.strays}) {
    std::ranges::sort(
        *list, {}, [](const fs::path& path) -> const auto& { return path.native(); });
  }
  return files;
}

}  // namespace flopsmith::sharing
