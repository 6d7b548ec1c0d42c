#include "bench/runtime/cuda_folders.hpp"

#include <fmt/core.h>
#include <glob.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <sstream>

namespace flopsmith {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

constexpr const char* own_packages = ".local/lib/flopsmith";

/// What the shell pattern matches below `folder`, the highest version first.
Paths matches(const fs::path& folder, const std::string& pattern) {
  if (!folder.is_absolute()) return {};
  std::string literal;
  for (const char character : folder.string()) {
    if (std::strchr("\\*?[]{}", character) != nullptr) literal += '\\';
    literal += character;
  }
  glob_t found{};
  glob((literal + '/' + pattern).c_str(), GLOB_BRACE | GLOB_NOSORT, nullptr, &found);
  Paths paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  std::ranges::sort(paths, [](const auto& a, const auto& b) { return strverscmp(a.c_str(), b.c_str()) > 0; });
  return paths;
}

Paths entries(std::istream&& list, char separator) {
  Paths paths;
  for (std::string entry; std::getline(list, entry, separator);) paths.emplace_back(entry);
  return paths;
}

class FolderList {
 public:
  /// A toolkit, a conda or virtual environment, or a prefix such as /usr.
  void add_prefix(const fs::path& prefix) {
    for (const char* pattern : {"lib64", "lib", "targets/*-linux/lib"}) add(prefix, pattern);
    for (const fs::path& site : matches(prefix, "{lib,lib64}/python3*/{site,dist}-packages"))
      add_wheels(site);
  }

  /// CUDA 13's wheels share a folder, and CUDA 12's have one each.
  void add_wheels(const fs::path& site) { add(site, "nvidia/{cu[0-9]*,cuda_nvrtc,cublas}/lib"); }

  Paths folders;

 private:
  void add(const fs::path& below, const char* pattern) {
    for (const fs::path& match : matches(below, pattern)) {
      std::error_code broken_link;
      const fs::path folder = fs::canonical(match, broken_link);
      if (!broken_link && std::ranges::count(folders, folder) == 0) folders.push_back(folder);
    }
  }
};

}  // namespace

Paths cuda_folders(const std::function<std::string(const char*)>& variable, const fs::path& system) {
  FolderList list;
  const auto listed_in = [&](const char* name) { return entries(std::istringstream(variable(name)), ':'); };
  const fs::path home = variable("HOME");

  for (const char* name : {"CUDA_HOME", "CUDA_PATH", "VIRTUAL_ENV", "CONDA_PREFIX"}) {
    list.add_prefix(variable(name));
  }
  for (const fs::path& site : listed_in("PYTHONPATH")) list.add_wheels(site);
  list.add_wheels(home / own_packages);
  list.add_prefix(system / "usr/local/cuda");

  // The prefixes of these programs, both as they are named and where their links lead.
  for (const fs::path& folder : listed_in("PATH")) {
    for (const fs::path& program : matches(folder, "{nvcc,python3}")) {
      std::error_code broken_link;
      list.add_prefix(program.parent_path() / "..");
      list.add_prefix(fs::canonical(program, broken_link).parent_path().parent_path());
    }
  }
  list.add_prefix(variable("PYTHONUSERBASE"));
  list.add_prefix(home / ".local");
  for (const char* pattern :
       {"usr/local/cuda-*", "opt/cuda*", "opt/nvidia/hpc_sdk/*/*/{cuda,math_libs}/*", "usr/local", "usr"}) {
    for (const fs::path& prefix : matches(system, pattern)) list.add_prefix(prefix);
  }
  // A window started from a menu has no active environment.
  for (const fs::path& file : matches(home, ".conda/environments.txt")) {
    for (const fs::path& environment : entries(std::ifstream(file), '\n')) list.add_prefix(environment);
  }
  return list.folders;
}

std::string nvrtc_install_command(int version) {
  return fmt::format("pip install -U --target ~/{} {}", own_packages,
                     version == 12 ? "nvidia-cuda-nvrtc-cu12" : "'nvidia-cuda-nvrtc==13.0.*'");
}

}  // namespace flopsmith
