#pragma once

#include <filesystem>
#include <functional>

#include "tests/bench/devices.hpp"

namespace flopsmith {

/// Oclgrind must be the only driver from the start, so each of these runs in a new process.
class UnderOclgrind : public testing::Test {
 protected:
  static constexpr const char* driver = "/usr/lib/oclgrind/liboclgrind-rt-icd.so";
  static constexpr const char* no_report = "^([0-9]+ warnings? generated.\n)*$";

  void SetUp() override {
    if (!std::filesystem::exists(driver)) GTEST_SKIP() << "Oclgrind is not installed";
    GTEST_FLAG_SET(death_test_style, "threadsafe");
  }

  [[noreturn]] static void simulate(const std::function<void(Device&)>& body) {
    setenv("OCL_ICD_VENDORS", driver, 1);
    setenv("OCLGRIND_DATA_RACES", "1", 1);
    setenv("OCLGRIND_MAX_ERRORS", "3", 1);
    Device& device = *open_device(discover(Runtime::opencl).devices.at(0)).release();
    body(device);
    std::_Exit(HasFailure() || device.info().platform != "Oclgrind" ? 1 : 0);
  }
};

}  // namespace flopsmith
