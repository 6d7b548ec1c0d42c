// Finding devices and compilers, and the cache of what they compile.

#include <gmock/gmock.h>
#include <sched.h>

#include <filesystem>
#include <fstream>
#include <iostream>

#include "bench/runtime/card_address.hpp"
#include "bench/runtime/host/processor.hpp"
#include "bench/runtime/kernel_cache.hpp"
#include "results/files.hpp"
#include "tests/bench/devices.hpp"

namespace flopsmith {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

void expect_complete(const DeviceInfo& info) {
  SCOPED_TRACE(info.name);
  for (const auto& text :
       {info.name, info.vendor, info.platform, info.driver, info.runtime_version, info.locator}) {
    EXPECT_THAT(text, testing::MatchesRegex("[!-~]([ -~]*[!-~])?"));
  }
  EXPECT_GT(info.compute_units, 0);
  EXPECT_GT(info.clock_mhz, 0);
  EXPECT_GE(info.max_work_group, 32U);
  EXPECT_GE(info.local_memory_bytes, 16U << 10);
  EXPECT_GT(info.max_buffer_bytes, 0U);
  EXPECT_GE(info.global_memory_bytes, info.max_buffer_bytes);
}

TEST(Discovery, DescribesTheProcessorAlikeForOpenclAndTheHost) {
  const DeviceInfo& opencl = opencl_cpu().info();
  const DeviceInfo& host = host_cpu().info();
  expect_complete(opencl);
  ASSERT_TRUE(opencl.cpu && host.cpu);
  EXPECT_EQ(opencl.cpu->microarchitecture, host.cpu->microarchitecture);
  EXPECT_GE(opencl.cpu->physical_cores, 1);
  EXPECT_LE(opencl.cpu->physical_cores, opencl.compute_units);
  EXPECT_GE(host.cpu->vector_bits, 128);
  EXPECT_GE(opencl.cache_bytes, 256U << 10);
  EXPECT_TRUE(opencl.clock_measured);
  EXPECT_EQ(opencl.clock_mhz, host.clock_mhz);
}

TEST(Discovery, CountsNoMoreCoresThanTheDeviceHasUnits) {
  DeviceInfo device{.compute_units = 1};
  add_processor_facts(device);
  EXPECT_EQ(device.cpu.value().physical_cores, 1);
}

TEST(Discovery, CudaHasDevicesOrSaysWhyNot) {
  const Inventory found = discover(Runtime::cuda);
  EXPECT_FALSE(found.devices.empty() && found.missing.empty());
  for (const auto& missing : found.missing) EXPECT_FALSE(missing.reason.empty() || missing.remedy.empty());
}

TEST(Discovery, RefusesToOpenAnotherDeviceInPlaceOfTheOneDescribed) {
  DeviceInfo moved = opencl_cpu().info();
  moved.locator = "0:99";
  DeviceInfo swapped = opencl_cpu().info();
  swapped.name = "Another card";
  for (const auto& info : {moved, swapped}) {
    EXPECT_THAT([&] { return open_device(info); }, ThrowsMessage<DeviceError>(HasSubstr("no longer")));
  }
}

TEST(Discovery, SpellsCardAddresses) {
  EXPECT_EQ(pci_text(0, 0x3b, 1, 0), "0000:3b:01.0");
  std::array<std::byte, 16> uuid{};
  EXPECT_EQ(uuid_text(uuid), "");
  uuid.front() = std::byte{0xfe};
  EXPECT_EQ(uuid_text(uuid), "fe000000-0000-0000-0000-000000000000");
}

TEST(DiscoveryOnGpu, BothRuntimesNameACardAlike) {
  SKIP_WITHOUT_GPU();
  for (const Device* device : gpus()) expect_complete(device->info());
  for (const Device* cuda : gpus_of(Runtime::cuda)) {
    for (const Device* opencl : gpus_of(Runtime::opencl)) {
      const DeviceInfo& a = cuda->info();
      const DeviceInfo& b = opencl->info();
      if (a.uuid != b.uuid && a.pci_address != b.pci_address) continue;
      EXPECT_EQ(std::tie(a.uuid, a.pci_address, a.compute_capability, a.compute_units, a.driver),
                std::tie(b.uuid, b.pci_address, b.compute_capability, b.compute_units, b.driver));
      return;
    }
  }
  GTEST_SKIP() << "no card is known to both runtimes";
}

/// Drivers read their settings once and faults last, so each of these runs in a new process.
class FreshProcess : public testing::Test {
  void SetUp() override { testing::GTEST_FLAG(death_test_style) = "threadsafe"; }

 protected:
  /// Ends the process with what `action` returns on stderr.
  static void report(const std::function<std::string()>& action) {
    std::cerr << action();
    fs::remove_all(fs::path(std::getenv("XDG_CACHE_HOME")).parent_path());
    std::_Exit(0);
  }
};

TEST_F(FreshProcess, CountsOnlyTheCoresThatItMayUse) {
  const auto cores = [] {
    cpu_set_t one{};
    CPU_SET(static_cast<std::size_t>(sched_getcpu()), &one);
    sched_setaffinity(0, sizeof one, &one);
    return "cores: " + std::to_string(host_cpu().info().cpu.value().physical_cores) + ";";
  };
  EXPECT_EXIT(report(cores), testing::ExitedWithCode(0), "cores: 1;");
}

TEST_F(FreshProcess, AnIllegalAccessOnACudaGpuLosesTheDevice) {
  if (gpus_of(Runtime::cuda).empty()) GTEST_SKIP() << "no CUDA device";
  const auto fault = []() -> std::string {
    Device& device = *gpus_of(Runtime::cuda).front();
    const auto program = device.build({"__kernel void k(__global int* x, int i) { x[(long)i * i] = 1; }"});
    const auto buffer = device.allocate(4);
    try {
      device.time(
          program->bind({.entry = "k", .arguments = {BufferSlot{0}, 1 << 20}}, std::array{buffer.get()}));
      return "unnoticed";
    } catch (const DeviceLost& error) {
      return error.what();
    }
  };
  EXPECT_EXIT(report(fault), testing::ExitedWithCode(0), "illegal");
}

TEST(Microarchitecture, ComesFromFamilyAndModel) {
  const std::map<std::uint32_t, std::string_view> x86{
      {0x00800F11, "zen"},         {0x00830F10, "zen2"},       {0x00A00F11, "zen3"}, {0x00A20F10, "zen3"},
      {0x00A10F11, "zen4"},        {0x00A60F12, "zen4"},       {0x00B00F21, "zen5"}, {0x00B40F40, "zen5"},
      {0x000806F8, "golden-cove"}, {0x000806C1, "sunny-cove"}, {0x00B20F40, ""},     {0x000A06F3, ""},
  };
  for (const auto& [signature, label] : x86) EXPECT_EQ(x86_microarchitecture(signature), label) << signature;
  EXPECT_EQ(arm_microarchitecture(0x413FD0C1), "neoverse-n1");
  EXPECT_EQ(arm_microarchitecture(0x410FD4F1), "neoverse-v2");
  EXPECT_EQ(arm_microarchitecture(0x611F0231), "apple-m");
  EXPECT_EQ(arm_microarchitecture(0x611F0221), "");
}

TEST(Nvrtc, CompilesForHoppersOwnInstructionsAndKeysItsCacheOnContraction) {
  SKIP_WITHOUT_NVRTC();
  const std::string cuda = R"(extern "C" __global__ void k(float* x) {
    asm volatile("wgmma.fence.sync.aligned;");
    x[0] = x[1] * x[2] + x[3];
  })";
  const std::string fused = compile_cubin({cuda, true}, {9, 0});
  EXPECT_TRUE(fused.starts_with("\177ELF"));
  EXPECT_NE(compile_cubin({cuda, false}, {9, 0}), fused);
  EXPECT_EQ(compile_cubin({cuda, true}, {9, 0}), fused);
  EXPECT_THAT([&] { compile_cubin({cuda}, {8, 0}); }, ThrowsMessage<DeviceError>(HasSubstr("wgmma")));
  EXPECT_THAT([] { nvrtc_version({2, 1}); }, ThrowsMessage<DeviceError>(HasSubstr("capability 2.1")));
}

std::vector<fs::path> files_in(const std::string& folder) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(cache_directory() / folder)) {
    if (entry.is_regular_file()) files.push_back(entry);
  }
  return files;
}

TEST(KernelCache, TellsKeysApartAndDistrustsDamagedEntries) {
  const KernelCache cache("damaged");
  const std::string binary("with\0zero", 9);
  for (const auto& damage : {std::string(), std::string("short"), std::string(45, 'x')}) {
    cache.store({"ab", "c"}, binary);
    EXPECT_EQ(cache.load({"ab", "c"}), binary);
    EXPECT_EQ(cache.load({"a", "bc"}), std::nullopt);
    std::ofstream(files_in("damaged").at(0)) << damage;
    EXPECT_EQ(cache.load({"ab", "c"}), std::nullopt);
  }
}

TEST(KernelCache, StaysWithinItsSizeAndKeepsWhatIsInUse) {
  constexpr std::uintmax_t limit = 48'000;
  const KernelCache cache("bounded", limit);
  const std::string binary(900, 'x');
  cache.store({"favourite"}, binary);
  for (int i = 0; i < 150; ++i) {
    ASSERT_EQ(cache.load({"favourite"}), binary);
    cache.store({std::to_string(i)}, binary);
  }
  EXPECT_EQ(cache.load({"149"}), binary);
  std::uintmax_t total = 0;
  for (const auto& file : files_in("bounded")) total += fs::file_size(file);
  EXPECT_LE(total, limit);
}

TEST(KernelCache, ServesOpenclDevicesOtherThanCpusAndOutlivesARefusedBinary) {
  DeviceInfo info = opencl_cpu().info();
  info.type = DeviceType::accelerator;
  const auto device = open_device(info);
  const auto result_of = [&](const std::string& text) {
    const auto program = device->build({text});
    const auto buffer = upload(*device, std::vector{0});
    program->bind({.entry = "k", .arguments = {BufferSlot{0}}}, std::array{buffer.get()})();
    return download<int>(*buffer, 1).at(0);
  };
  const auto key = [&](const std::string& text) {
    return KernelCache::Key{info.platform,        info.name, info.board, info.driver,
                            info.runtime_version, "-w",      text};
  };
  const std::string one = "__kernel void k(__global int* x) { x[0] = 1; }";
  const std::string two = "__kernel void k(__global int* x) { x[0] = 2; }";
  const KernelCache cache;
  EXPECT_EQ(result_of(one), 1);
  cache.store(key(two), cache.load(key(one)).value());
  EXPECT_EQ(result_of(two), 1) << "the planted binary was not used";
  cache.store(key(two), std::string(256, 'x'));
  EXPECT_EQ(result_of(two), 2);
}

TEST(KernelCache, IsOnlyEmptyWhereItCannotWrite) {
  fs::create_directories(cache_directory());
  std::ofstream(cache_directory() / "blocked") << "a file where its folder would be";
  const KernelCache cache("blocked");
  cache.store({"key"}, "binary");
  EXPECT_EQ(cache.load({"key"}), std::nullopt);
}

TEST(Drivers, PoclIsPinnedOnlyWhereEveryProcessorIsOursAndTheUserHasNotChosen) {
  const auto setting = [] {
    prepare_for_drivers();
    const char* value = std::getenv("POCL_AFFINITY");
    std::string text = value == nullptr ? "unset" : value;
    unsetenv("POCL_AFFINITY");
    return text;
  };
  cpu_set_t all;
  ASSERT_EQ(sched_getaffinity(0, sizeof all, &all), 0);
  if (CPU_COUNT(&all) < 2 || CPU_COUNT(&all) != sysconf(_SC_NPROCESSORS_CONF))
    GTEST_SKIP() << "too few processors";
  setenv("POCL_AFFINITY", "0", 1);
  EXPECT_EQ(setting(), "0");
  EXPECT_EQ(setting(), "1");
  cpu_set_t fewer = all;
  CPU_CLR(0, &fewer);
  sched_setaffinity(0, sizeof fewer, &fewer);
  EXPECT_EQ(setting(), "unset");
  sched_setaffinity(0, sizeof all, &all);
}

}  // namespace
}  // namespace flopsmith
