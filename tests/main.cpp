#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <string>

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
  const int status = RUN_ALL_TESTS();
  std::error_code ignored;
  std::filesystem::remove_all(home, ignored);
  return status;
}
