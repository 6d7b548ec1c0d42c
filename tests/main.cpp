#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <utility>

namespace {

/// A worker that a sanitizer ends looks like one that its driver crashed, which many tests expect. So every
/// process that the tests start leaves its report in a file, and any such file is a failure.
class SanitizerReports : public testing::Environment {
 public:
  explicit SanitizerReports(std::filesystem::path folder) : folder_(std::move(folder)) {
    std::filesystem::create_directory(folder_);
    // GCC's UndefinedBehaviorSanitizer writes to no file, nor do libstdc++'s assertions. AddressSanitizer
    // reports their aborts, with a handler that a driver cannot replace.
    add_options("ASAN_OPTIONS", "handle_abort=2");
    add_options("UBSAN_OPTIONS", "abort_on_error=1");
  }

  void TearDown() override {
    for (const auto& report : std::filesystem::directory_iterator(folder_)) {
      ADD_FAILURE() << "a sanitizer's report from another process:\n" << std::ifstream(report.path()).rdbuf();
    }
  }

 private:
  void add_options(const char* variable, const std::string& options) const {
    const char* given = std::getenv(variable);
    const std::string log = ":log_path='" + (folder_ / "report").string() + "'";
    setenv(variable, (std::string(given == nullptr ? "" : given) + ':' + options + log).c_str(), 1);
  }

  std::filesystem::path folder_;
};

}  // namespace

int main(int argc, char** argv) {
  // Property tests repeat exactly, unless RC_PARAMS asks for another seed.
  setenv("RC_PARAMS", "seed=1", 0);

  // No test may read or change the history, profiles or caches of whoever runs it.
  std::string home = std::filesystem::temp_directory_path() / "flopsmith-test-XXXXXX";
  if (mkdtemp(home.data()) == nullptr) return EXIT_FAILURE;
  setenv("XDG_DATA_HOME", (home + "/data").c_str(), 1);
  setenv("XDG_CACHE_HOME", (home + "/cache").c_str(), 1);
  setenv("FLOPSMITH_LOCK_DIR", home.c_str(), 1);  // Nor wait for other tests.

  testing::InitGoogleMock(&argc, argv);
  testing::AddGlobalTestEnvironment(new SanitizerReports(home + "/sanitizers"));
  const int status = RUN_ALL_TESTS();
  std::error_code ignored;
  std::filesystem::remove_all(home, ignored);
  return status;
}
