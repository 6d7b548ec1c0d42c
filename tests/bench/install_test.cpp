// What an installed bench relies on: finding CUDA's libraries, its man page and its completion.

#include <gtest/gtest.h>

#include <cstdlib>
#include <map>

#include "bench/cli/commands.hpp"
#include "bench/runtime/cuda_folders.hpp"
#include "results/table.hpp"
#include "tests/bench/cli_process.hpp"

namespace flopsmith {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

class Installed : public testing::Test {
 protected:
  Installed() {
    fs::remove_all(root);
    fs::create_directories(root);
    root = fs::canonical(root);
  }

  void make(const Names& folders) const {
    for (const std::string& folder : folders) fs::create_directories(root / folder);
  }

  [[nodiscard]] Names found(std::map<std::string, std::string> variables) const {
    Names names;
    for (const fs::path& folder : cuda_folders([&](const char* name) { return variables[name]; }, root)) {
      names.push_back(folder.lexically_relative(root));
    }
    return names;
  }

  /// What bash offers for the last of the words.
  [[nodiscard]] std::string completed(const std::string& words) const {
    replace_file(root / "try", BenchProcess(root, "completion bash").finish().out + "COMP_WORDS=(bench " +
                                   words + R"() COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _bench
                                   printf %s "${COMPREPLY[*]}" >offered)");
    EXPECT_EQ(std::system(("cd '" + root.string() + "' && bash -u try").c_str()), 0);
    return read_file(root / "offered", 1 << 16);
  }

  fs::path root = fs::path(std::getenv("XDG_CACHE_HOME")) / "a [b] {c,d}*" /
                  testing::UnitTest::GetInstance()->current_test_info()->name();
};

TEST_F(Installed, FindsCudaInEachLayoutInOrder) {
  const Names folders{"toolkit/lib64",
                      "venv/lib",
                      "venv/lib/python3.12/site-packages/nvidia/cu13/lib",
                      "conda/targets/x86_64-linux/lib",
                      "target/nvidia/cuda_nvrtc/lib",
                      "target/nvidia/cublas/lib",
                      "home/.local/lib/flopsmith/nvidia/cu13/lib",
                      "usr/local/cuda/lib64",
                      "module/lib64",
                      "home/.local/lib",
                      "home/.local/lib/python3.9/site-packages/nvidia/cuda_nvrtc/lib",
                      "usr/local/cuda-12.10/lib64",
                      "usr/local/cuda-12.9/lib64",
                      "opt/cuda/targets/sbsa-linux/lib",
                      "opt/nvidia/hpc_sdk/Linux_x86_64/25.9/cuda/13.0/lib64",
                      "usr/lib",
                      "usr/lib/python3/dist-packages/nvidia/cu13/lib",
                      "idle/lib"};
  make(folders);
  make({"module/bin/nvcc", "links", "home/.conda"});
  fs::create_symlink(root / "module/bin/nvcc", root / "links/nvcc");
  replace_file(root / "home/.conda/environments.txt", "\n" + (root / "idle").string() + '\n');
  EXPECT_EQ(found({{"CUDA_HOME", root / "toolkit"},
                   {"CUDA_PATH", root / "toolkit/"},
                   {"VIRTUAL_ENV", root / "venv"},
                   {"CONDA_PREFIX", root / "conda"},
                   {"PYTHONPATH", root / "target"},
                   {"PATH", root / "links"},
                   {"HOME", root / "home"}}),
            folders);
}

TEST_F(Installed, NeverLooksForCudaInTheCurrentFolder) {
  make({"lib", "nvcc", "bin/nvcc", "nvidia/cu13/lib", ".local/lib/flopsmith/nvidia/cu13/lib"});
  const fs::path before = fs::current_path();
  fs::current_path(root);
  EXPECT_EQ(found({}), Names{});
  EXPECT_EQ(found({{"CUDA_HOME", "."}, {"PYTHONPATH", ":."}, {"PATH", ":.:bin"}, {"HOME", "."}}), Names{});
  fs::current_path(before);
}

TEST_F(Installed, SaysHowToAddCudaOnlyBesideACardThatLacksIt) {
  flopsmith::Run run;
  run.inventory = {{{.runtime = Runtime::opencl}}, {{Runtime::cuda, "no NVRTC", nvrtc_install_command(13)}}};
  EXPECT_EQ(how_to_add_cuda(run), "");
  run.inventory.devices[0].compute_capability = {9, 0};
  EXPECT_NE(to_table(run).find("\nTo add CUDA: " + nvrtc_install_command(13) + '\n'), std::string::npos);
  run.settings.runtime = Runtime::opencl;
  EXPECT_EQ(how_to_add_cuda(run), "");
}

TEST_F(Installed, ManualHasEveryVisibleCommandAndOption) {
  std::string page = BenchProcess(root, "manual").finish().out;
  std::erase(page, '\\');
  for (const cli::Command& command : cli::known_commands()) {
    EXPECT_EQ(page.find("bench " + command.name + ' ') == std::string::npos,
              command.description.empty() || command.name.empty())
        << command.name;
    for (const cli::Option& option : command.options) {
      EXPECT_NE(page.find("fB&" + option.name), std::string::npos) << option.name;
    }
  }
}

TEST_F(Installed, BashCompletesCommandsOptionsAndValues) {
  EXPECT_EQ(completed("pe"), "peak");
  EXPECT_EQ(completed("work"), "");
  EXPECT_EQ(completed("dataset ''"), "check build");
  EXPECT_EQ(completed("--quick tune --bu"), "--budget");
  EXPECT_EQ(completed("peak --bu"), "");
  EXPECT_EQ(completed("--runtime = c"), "cuda");
  EXPECT_EQ(completed("gemm --type d"), "double");
  EXPECT_EQ(completed("-o ''"), "");
  EXPECT_EQ(completed("completion ''"), "bash zsh");
}

}  // namespace
}  // namespace flopsmith
