#pragma once

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <functional>
#include <stdexcept>
#include <string>
#include <thread>

#include "bench/worker/descriptor.hpp"
#include "results/files.hpp"

namespace flopsmith {

/// The limit is far above any real wait, and only keeps a failure from hanging the test.
inline bool eventually(const std::function<bool()>& holds) {
  for (int looks = 0; looks < 60'000 && !holds(); ++looks) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return holds();
}

/// A process's state letter and parent. The letter is 'Z' for one that has ended.
inline std::pair<char, pid_t> process_state(const std::string& pid) {
  std::ifstream stat("/proc/" + pid + "/stat");
  std::pair<char, pid_t> state{'Z', 0};
  stat.ignore(99, ')') >> state.first >> state.second;
  return state;
}

struct Finish {
  int code = -1;  ///< The exit code, or minus the signal.
  std::string out;
  std::string err;
};

enum class Stderr {
  pipe,
  full_pipe,  ///< Holds `bench` at its first line of progress, until `finish` is called.
  terminal,
};

/// The real `bench`, run in `folder`. Its arguments and the variables before it are words for the shell.
class BenchProcess {
 public:
  BenchProcess(const std::filesystem::path& folder, const std::string& arguments,
               const std::string& variables = "", Stderr kind = Stderr::pipe)
      : out_(folder / "stdout") {
    const auto program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("bench");
    const std::string script = R"(cd "$1" && exec env )" + variables + R"( "$0" >stdout )" + arguments;
    const Descriptor their_stderr = open_stderr(kind);
    pid_ = fork();
    if (pid_ < 0) throw std::runtime_error("cannot fork");
    if (pid_ > 0) return;
    dup2(their_stderr.number(), STDERR_FILENO);
    execl("/bin/sh", "sh", "-c", script.c_str(), program.c_str(), folder.c_str(), nullptr);
    _exit(127);
  }

  void signal(int number) const { kill(pid_, number); }
  void close_stderr() { err_ = Descriptor(); }

  [[nodiscard]] pid_t worker() const {
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
      const std::string name = entry.path().filename();
      if (process_state(name).second == pid_) return std::stoi(name);
    }
    throw std::runtime_error("bench has no worker");
  }

  Finish finish() {
    Finish finish;
    std::array<char, 4096> block{};
    for (ssize_t count = 0; (count = read(err_.number(), block.data(), block.size())) > 0;) {
      finish.err.append(block.data(), static_cast<std::size_t>(count));
    }
    std::erase(finish.err, '\0');
    int status = 0;
    waitpid(pid_, &status, 0);
    finish.code = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    finish.out = read_file(out_, 1 << 24);
    return finish;
  }

 private:
  Descriptor open_stderr(Stderr kind) {
    if (kind == Stderr::terminal) {
      err_ = Descriptor(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
      if (unlockpt(err_.number()) != 0) throw std::runtime_error("cannot open a terminal");
      return Descriptor(open(ptsname(err_.number()), O_RDWR | O_NOCTTY | O_CLOEXEC));
    }
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot open a pipe");
    err_ = Descriptor(ends[0]);
    if (kind == Stderr::full_pipe) {
      const std::string filling(static_cast<std::size_t>(fcntl(ends[1], F_GETPIPE_SZ)), '\0');
      if (write(ends[1], filling.data(), filling.size()) < 0) throw std::runtime_error("cannot fill a pipe");
    }
    return Descriptor(ends[1]);
  }

  std::filesystem::path out_;
  Descriptor err_;
  pid_t pid_ = -1;
};

}  // namespace flopsmith
