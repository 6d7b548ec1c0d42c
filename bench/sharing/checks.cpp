#include "bench/sharing/checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "bench/sharing/cleaning.hpp"
#include "bench/sharing/public_text.hpp"
#include "bench/sharing/submission.hpp"
#include "results/json_fields.hpp"
#include "results/sharing/arithmetic.hpp"
#include "results/sharing/layout.hpp"
#include "results/sharing/many_runs.hpp"
#include "results/sharing/physical_limits.hpp"
#include "results/text.hpp"

namespace flopsmith::sharing {
namespace {

namespace fs = std::filesystem;
using Problems = std::vector<std::string>;

constexpr std::size_t most_problems = 5;  // For each file.

bool is_utc_time(std::string text) {
  std::ranges::replace_if(
      text, [](char letter) { return letter >= '0' && letter <= '9'; }, '0');
  return text == "0000-00-00T00:00:00Z";
}

std::string uncleaned(std::string_view place) {
  return fmt::format("it is not as 'bench submit' cleans it: see {}", shortened(place, 80));
}

/// The wording of findings changes between versions, so they are screened and not worked out again.
bool is_clean(const Finding& finding, const std::set<std::pair<int, std::string_view>>& rows) {
  const auto is_public = [](const std::string& text) { return public_text(text) == text; };
  return is_public(finding.kind) && is_public(finding.text) && is_public(finding.evidence) &&
         std::ranges::all_of(finding.rows, [&](const RowReference& row) {
           return rows.contains({row.device, row.name});
         });
}

Problems problems_of_file(Run& run, const fs::path& path, const fs::path& root) {
  Problems problems = problems_of(run);
  Run clean = cleaned(run);
  run.findings.clear();
  if (clean != run) {
    const Json changes = Json::diff(encode(run), encode(clean));
    problems.insert(problems.begin(),
                    uncleaned(changes.empty() ? "its text" : changes.front().value("path", "")));
  }
  if (const fs::path place = place_of(run); path != root / place)
    problems.push_back("it belongs at " + place.string());
  return problems;
}

Problems problems_of_profile(const fs::path& path, const fs::path& root) {
  const Profile profile = read_profile(path, Strictness::strict);
  if (profile.kernels.empty() || cleaned(profile) != profile) return {uncleaned("its note and its kernels")};
  const std::string model = path.parent_path().filename().string();
  if (!("device-" + model + '-').starts_with(profile.name + '-'))
    return {"it is not in the folder of its device"};
  if (const fs::path place = file_of(profile, model).place; path != root / place)
    return {"it belongs at " + place.string()};
  return {};
}

}  // namespace

Problems problems_of(const Run& run) {
  Problems problems;
  if (!is_utc_time(run.started)) problems.emplace_back("started must be a time such as 2027-01-02T09:45:16Z");
  if (!run.complete) problems.emplace_back("the run was stopped early; 'bench --resume FILE' finishes it");
  if (std::ranges::none_of(run.rows, [](const Row& row) { return row.status == Status::ok; })) {
    problems.emplace_back("it has no verified number from Flopsmith's own suites");
  }
  std::map<int, std::pair<const DeviceInfo&, PhysicalLimits>> devices;
  for (const DeviceInfo& device : run.inventory.devices) {
    const PhysicalLimits& limits = devices.try_emplace(device.index, device, device).first->second.second;
    if (const auto cause = limits.against_device())
      problems.push_back(fmt::format("device {}: {}", device.index, *cause));
  }
  std::set<std::pair<int, std::string_view>> names;
  for (const Row& row : run.rows) {
    const auto& [device, limits] = devices.at(row.device);
    std::optional<std::string> cause;
    if (!names.emplace(row.device, row.name).second) cause = "it is given twice";
    if (!cause && row.status == Status::unchecked) cause = "its number was not verified";
    if (!cause && row.measurement) cause = limits.against(row);
    if (!cause && row.measurement) cause = miscalculation(row, device);
    if (cause)
      problems.push_back(fmt::format("'{}' on device {}: {}", shortened(row.name, 60), row.device, *cause));
  }
  if (!std::ranges::all_of(run.findings, [&](const Finding& finding) { return is_clean(finding, names); })) {
    problems.push_back(uncleaned("/findings"));
  }
  if (const std::size_t count = problems.size(); count > most_problems + 1) {
    problems.resize(most_problems);
    problems.push_back(fmt::format("and {} more problems", count - most_problems));
  }
  return problems;
}

Checked check_dataset(const fs::path& folder, const std::function<void(const std::string&)>& report) {
  return check_dataset(list_dataset(folder), report, {});
}

Checked check_dataset(const DatasetFiles& files, const std::function<void(const std::string&)>& report,
                      const RunVisitors& sound) {
  Checked checked{files.runs.size(), files.profiles.size()};
  const auto conclude = [&](const fs::path& path, const Problems& problems, const std::string& error = "") {
    if (!error.empty()) report(printable(error));
    for (const std::string& problem : problems)
      report(printable(fmt::format("{}: {}", path.string(), problem)));
    if (!problems.empty() || !error.empty()) ++checked.bad_files;
  };

  struct Verdict {
    Problems problems;
    std::string error;
    std::string fingerprint;
  };
  std::vector<Verdict> verdicts(files.runs.size());
  const auto judge = [&](RunFile& file) {
    verdicts[file.index] =
        file.run ? Verdict{problems_of_file(*file.run, file.path, files.root), "", fingerprint(*file.run)}
                 : Verdict{.error = file.error};
    if (sound.at_once && file.run && verdicts[file.index].problems.empty()) sound.at_once(file);
  };
  std::map<std::string_view, std::size_t> first_with;
  const auto pronounce = [&](RunFile& file) {
    const std::size_t i = file.index;
    Verdict& verdict = verdicts[i];
    const std::size_t first = first_with.try_emplace(verdict.fingerprint, i).first->second;
    if (first != i && verdict.error.empty())
      verdict.problems.push_back("it is a duplicate of " + files.runs[first].string());
    conclude(files.runs[i], verdict.problems, verdict.error);
    if (sound.in_order && file.run && verdict.problems.empty()) sound.in_order(file);
  };
  read_runs(files.runs, {judge, pronounce}, Strictness::strict);

  for (const fs::path& path : files.profiles) {
    try {
      conclude(path, problems_of_profile(path, files.root));
    } catch (const InputError& error) {
      conclude(path, {}, error.what());
    }
  }
  for (const fs::path& path : files.strays) {
    conclude(path, {is_symlink(path) ? "it is a symbolic link, which a dataset may not hold"
                                     : "it has no place in a dataset; 'bench submit' adds a run"});
  }
  return checked;
}

}  // namespace flopsmith::sharing
