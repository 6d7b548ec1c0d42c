#include "results/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <boost/core/noncopyable.hpp>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <random>
#include <system_error>
#include <utility>

#include "results/error.hpp"
#include "results/text.hpp"

namespace flopsmith {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(int code) { throw std::system_error(code, std::generic_category()); }

template <class Result>
Result checked(Result result) {
  if (result < 0) fail(errno);
  return result;
}

template <class Action>
auto explaining_failure(std::string_view verb, const fs::path& path, Action action) {
  if (path.empty()) throw InputError(fmt::format("cannot {} a file with an empty name", verb));
  try {
    return action();
  } catch (const std::system_error& error) {
    throw InputError(fmt::format("cannot {} {}: {}", verb, printable(path.string()), error.code().message()));
  }
}

struct OpenFile : boost::noncopyable {
  OpenFile(const fs::path& path, int flags)
      : descriptor(checked(open(path.c_str(), flags | O_CLOEXEC, 0666))) {}
  ~OpenFile() { close(descriptor); }
  int descriptor;
};

void write_all(int descriptor, std::string_view content) {
  while (!content.empty()) {
    const auto count = write(descriptor, content.data(), content.size());
    if (count < 0 && errno == EINTR) continue;
    content.remove_prefix(static_cast<std::size_t>(checked(count)));
  }
}

/// A new file beside `target`. Where the file system allows, it has no name until it is whole, so that a kill
/// leaves nothing behind.
class Draft : boost::noncopyable {
 public:
  explicit Draft(fs::path target)
      : target_(std::move(target)),
        path_(target_.parent_path() /
              fmt::format(".flopsmith-{}-{:x}.tmp", getpid(), std::random_device{}())) {
    try {
      file_.emplace(target_.parent_path(), O_WRONLY | O_TMPFILE);
      unnamed_ = fmt::format("/proc/self/fd/{}", descriptor());
      checked(access(unnamed_.c_str(), F_OK));
    } catch (const std::system_error&) {
      unnamed_.clear();
      file_.emplace(path_, O_WRONLY | O_CREAT | O_EXCL);
    }
  }
  ~Draft() { unlink(path_.c_str()); }

  [[nodiscard]] int descriptor() const { return file_.value().descriptor; }

  void replace_target() const {
    checked(fsync(descriptor()));
    if (!unnamed_.empty())
      checked(linkat(AT_FDCWD, unnamed_.c_str(), AT_FDCWD, path_.c_str(), AT_SYMLINK_FOLLOW));
    fs::rename(path_, target_);
  }

 private:
  fs::path target_;
  fs::path path_;
  std::optional<OpenFile> file_;
  std::string unnamed_;
};

/// What an output path leads to, once its links are followed.
struct Target {
  fs::path path;
  fs::file_status status;
  std::optional<int> descriptor;  ///< For /dev/stdout and its like, which may lead on to an ordinary file.
};

Target writable_target(const fs::path& given) {
  Target target{.path = fs::absolute(given), .status = fs::status(given)};  // A loop of links throws here.
  if (fs::is_directory(target.status)) fail(EISDIR);
  for (; fs::is_symlink(target.path);
       target.path = target.path.parent_path() / fs::read_symlink(target.path)) {
    std::error_code absent;
    if (!fs::equivalent(target.path.parent_path(), "/dev/fd", absent)) continue;
    target.descriptor = std::stoi(target.path.filename().string());
    if ((checked(fcntl(*target.descriptor, F_GETFL)) & O_ACCMODE) == O_RDONLY) fail(EBADF);
    return target;
  }
  if (fs::exists(target.status)) checked(access(target.path.c_str(), W_OK));
  return target;
}

void swap_in(const Target& target, std::string_view content) {
  const Draft draft(target.path);
  // Some file systems have no permissions to keep, and some cannot sync a folder. Neither loses data.
  if (fs::exists(target.status)) fchmod(draft.descriptor(), static_cast<mode_t>(target.status.permissions()));
  write_all(draft.descriptor(), content);
  draft.replace_target();
  if (const int folder = open(target.path.parent_path().c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
    fsync(folder);
    close(folder);
  }
}

fs::path xdg_directory(const char* variable, const char* below_home) {
  // The specification has an empty or a relative value ignored.
  if (const char* value = std::getenv(variable); value != nullptr && fs::path(value).is_absolute()) {
    return fs::path(value) / "flopsmith";
  }
  const char* home = std::getenv("HOME");
  if (home == nullptr || *home == '\0') {
    throw InputError(fmt::format("set HOME, or set {} to an absolute path", variable));
  }
  return fs::path(home) / below_home / "flopsmith";
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  return explaining_failure("read", path, [&] {
    const OpenFile file(path, O_RDONLY);
    std::string content;
    std::array<char, 1 << 16> block{};
    // Pipes have no size to ask for, so the limit is applied as the bytes arrive.
    while (const auto count = read(file.descriptor, block.data(), block.size())) {
      if (count < 0 && errno == EINTR) continue;
      content.append(block.data(), static_cast<std::size_t>(checked(count)));
      if (content.size() > max_bytes) {
        throw InputError(
            fmt::format("{} is over the limit of {}", printable(path.string()), byte_size(max_bytes)));
      }
    }
    return content;
  });
}

void replace_file(const fs::path& path, std::string_view content) {
  explaining_failure("write", path, [&] {
    const Target target = writable_target(path);
    if (target.descriptor) {
      std::fflush(nullptr);  // What was printed earlier comes first.
      write_all(*target.descriptor, content);
    } else if (fs::is_other(target.status)) {
      write_all(OpenFile(target.path, O_WRONLY | O_NOCTTY).descriptor, content);
    } else {
      swap_in(target, content);
    }
  });
}

void check_writable(const fs::path& path) {
  explaining_failure("write", path, [&] {
    const Target target = writable_target(path);
    if (target.descriptor || fs::is_other(target.status)) return;
    write_all(Draft(target.path).descriptor(), "\n");  // A full disk still takes an empty file.
  });
}

fs::path data_directory() { return xdg_directory("XDG_DATA_HOME", ".local/share"); }

fs::path cache_directory() { return xdg_directory("XDG_CACHE_HOME", ".cache"); }

}  // namespace flopsmith
