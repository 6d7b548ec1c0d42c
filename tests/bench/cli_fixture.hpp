#pragma once

#include <gmock/gmock.h>

#include <cstdlib>

#include "results/json.hpp"
#include "tests/bench/cli_process.hpp"

namespace flopsmith {

/// Runs the real `bench` on PoCL, in a folder of the test's own.
class Bench : public testing::Test {
 protected:
  Bench() {
    std::filesystem::remove_all(folder);
    std::filesystem::create_directories(folder / "empty");
    // A machine may have GPUs too.
    const auto inventory = run("devices --json").out;
    const auto pocl = inventory.rfind("\"index\": ", inventory.find("Portable Computing Language"));
    quick = " --quick --type float --device " + std::to_string(std::stoi(inventory.substr(pocl + 9))) + ' ';
  }

  Finish run(const std::string& arguments, const std::string& variables = "") {
    return BenchProcess(folder, arguments, variables).finish();
  }

  /// A run of two cases with two rows each, held after it has saved its first row.
  BenchProcess held_run(const std::string& more = "") {
    BenchProcess bench(folder, "peak --width 4,8 --chains 1,2 -o run.json" + quick + more, "",
                       Stderr::full_pipe);
    EXPECT_TRUE(eventually([&] { return std::filesystem::exists(folder / "run.json"); }));
    return bench;
  }

  [[nodiscard]] flopsmith::Run stored() const { return read_run(folder / "run.json"); }

  const std::filesystem::path folder = std::filesystem::path(std::getenv("XDG_CACHE_HOME")) /
                                       testing::UnitTest::GetInstance()->current_test_info()->name();
  std::string quick;
};

inline auto finished(int code, const testing::Matcher<std::string>& out,
                     const testing::Matcher<std::string>& err) {
  return testing::AllOf(testing::Field("code", &Finish::code, code), testing::Field("out", &Finish::out, out),
                        testing::Field("err", &Finish::err, err));
}

inline auto refused(const std::string& cause) {
  return finished(2, testing::IsEmpty(), testing::HasSubstr(cause));
}

}  // namespace flopsmith
