#include "results/files.hpp"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "tests/results/sample_run.hpp"

namespace flopsmith::samples {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Files : public testing::Test {
 protected:
  std::ptrdiff_t entries() const { return std::distance(fs::directory_iterator(folder), {}); }
  std::string content() const { return read_file(file, 100); }
  const fs::path folder = scratch_folder();
  const fs::path file = folder / "run.json";
};

TEST_F(Files, ReplacingKeepsPermissionsAndLeavesNoDraft) {
  replace_file(file, "the old content");
  fs::permissions(file, fs::perms::owner_all);
  replace_file(file, "new");
  EXPECT_EQ(content(), "new");
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_all);
  EXPECT_EQ(entries(), 1);
}

TEST_F(Files, AWriteThatRunsOutOfRoomKeepsTheOlderFile) {
  replace_file(file, "old");
  rlimit before{};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &before), 0);
  const rlimit tight{.rlim_cur = 10, .rlim_max = before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  const std::string error = error_of([&] { replace_file(file, std::string(50, 'x')); });
  setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);

  EXPECT_THAT(error, HasSubstr("run.json: File too large"));
  EXPECT_EQ(content(), "old");
  EXPECT_EQ(entries(), 1);
}

TEST_F(Files, ALinkIsWrittenThroughEvenBeforeItsTargetExists) {
  fs::create_symlink("run.json", folder / "link");
  for (const char* text : {"first", "second"}) {
    replace_file(folder / "link", text);
    EXPECT_EQ(content(), text);
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
  }
}

TEST_F(Files, APipeIsWrittenToAndStaysAPipe) {
  ASSERT_EQ(mkfifo(file.c_str(), 0600), 0);
  check_writable(file);  // Opening it would wait for a reader.
  const int reader = open(file.c_str(), O_RDONLY | O_NONBLOCK);
  replace_file(file, "abc");
  std::string received(3, ' ');
  EXPECT_EQ(read(reader, received.data(), received.size()), 3);
  close(reader);
  EXPECT_EQ(received, "abc");
  EXPECT_TRUE(fs::is_fifo(file));
}

TEST_F(Files, ARedirectedStreamIsContinuedNotReplaced) {
  const int stream = open(file.c_str(), O_WRONLY | O_CREAT, 0600);
  fs::create_symlink("/dev/fd/" + std::to_string(stream), folder / "stdout");
  ASSERT_EQ(write(stream, "1", 1), 1);
  replace_file(folder / "stdout", "2");
  ASSERT_EQ(write(stream, "3", 1), 1);
  close(stream);
  EXPECT_EQ(content(), "123");
}

TEST_F(Files, CheckingChangesNothing) {
  check_writable(file);
  EXPECT_EQ(entries(), 0);
  replace_file(file, "old");
  const auto written = fs::last_write_time(file);
  check_writable(file);
  EXPECT_EQ(content(), "old");
  EXPECT_EQ(fs::last_write_time(file), written);
  EXPECT_EQ(entries(), 1);
}

TEST_F(Files, ABadOutputPathIsRefusedWithItsCause) {
  replace_file(file, "old");
  fs::create_symlink("loop", folder / "loop");
  const std::map<fs::path, std::string> causes{{folder, "Is a directory"},
                                               {folder / "absent/run.json", "No such file or directory"},
                                               {folder / "absent/", "No such file or directory"},
                                               {file / "run.json", "Not a directory"},
                                               {folder / "loop", "symbolic links"},
                                               {folder / std::string(300, 'x'), "too long"},
                                               {"", "empty name"}};
  for (const auto& cause : causes) {
    EXPECT_THAT(error_of([&] { check_writable(cause.first); }), HasSubstr(cause.second));
    EXPECT_THAT(error_of([&] { replace_file(cause.first, "new"); }), HasSubstr(cause.second));
  }
}

TEST_F(Files, ReadingNamesTheFileAndTheCause) {
  EXPECT_THAT(error_of([&] { content(); }), HasSubstr("run.json: No such file"));
  EXPECT_THAT(error_of([&] { read_file(folder, 1); }), HasSubstr("Is a directory"));
  replace_file(file, "1234");
  EXPECT_EQ(read_file(file, 4), "1234");
  EXPECT_THAT(error_of([&] { read_file(file, 3); }), HasSubstr("run.json is over the limit of 3 bytes"));
}

TEST(DirectoriesDeathTest, AnEmptyOrRelativeVariableIsIgnored) {
  // In a child process, so that the other tests keep their environment.
  const auto print_directories = [] {
    setenv("HOME", "/home/someone", 1);
    for (const char* value : {"/xdg", "", "relative"}) {
      setenv("XDG_DATA_HOME", value, 1);
      setenv("XDG_CACHE_HOME", value, 1);
      std::cerr << data_directory().string() << ' ' << cache_directory().string() << ' ';
    }
    unsetenv("HOME");
    std::cerr << error_of(data_directory);
    std::_Exit(0);
  };
  const std::string defaults = "/home/someone/.local/share/flopsmith /home/someone/.cache/flopsmith ";
  EXPECT_EXIT(print_directories(), testing::ExitedWithCode(0),
              HasSubstr("/xdg/flopsmith /xdg/flopsmith " + defaults + defaults + "set HOME"));
}

}  // namespace
}  // namespace flopsmith::samples
