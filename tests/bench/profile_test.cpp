#include <gmock/gmock.h>

#include "bench/gemm/generated.hpp"
#include "bench/gemm/shapes.hpp"
#include "bench/profiles/choice.hpp"
#include "results/error.hpp"
#include "results/files.hpp"
#include "results/hardware/identity.hpp"
#include "tests/kernels/gemm_draws.hpp"

namespace flopsmith {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

const gemm::Problem large{.m = 4096, .n = 4096, .k = 4096};

DeviceInfo gpu(const std::string& name, std::optional<ComputeCapability> capability = {}) {
  return {.name = name,
          .vendor = "NVIDIA Corporation",
          .driver = "1.0",
          .compute_capability = capability,
          .compute_units = 16,
          .has_double = true,
          .max_work_group = 1024,
          .local_memory_bytes = 48 << 10,
          .global_memory_bytes = 1 << 30,
          .max_buffer_bytes = 1 << 28};
}

ProfileKernel tuned_kernel(const Shape& shape, const std::string& driver = "1.0",
                           int generator = gemm::generator_version) {
  return {"float", Runtime::opencl, gemm::small_tiled, Tuning{shape, "NN", 100, "a card", driver, generator}};
}

TEST(Profiles, EveryNvidiaAmdAndIntelFamilyHasOneWhoseKernelsAreValid) {
  for (auto family = Architecture::tesla; family <= Architecture::xe2;
       family = Architecture(static_cast<int>(family) + 1)) {
    EXPECT_TRUE(profile_named(std::string(name_of(family)))) << name_of(family);
  }
  for (const Profile& profile : built_in_profiles()) {
    for (const ProfileKernel& kernel : profile.kernels) {
      const gemm::Target target{.local_memory_bytes = kernel.runtime == Runtime::cuda ? 227 << 10 : 48 << 10,
                                .capability = 90,
                                .is_cuda = kernel.runtime == Runtime::cuda};
      EXPECT_EQ(reject(gemm::parse_config(kernel.parameters), scalar_named(kernel.type).value(), target),
                std::nullopt)
          << profile.name << ": " << kernel.parameters;
      const bool measured = profile.name.starts_with("hopper") || profile.name.starts_with("avx");
      EXPECT_EQ(kernel.tuning.has_value(), measured) << profile.name;
      EXPECT_TRUE(!kernel.tuning || kernel.tuning->generator == gemm::generator_version) << profile.name;
    }
  }
}

TEST(Profiles, AnUntunedDeviceGetsItsArchitecturesWithinItsRegisters) {
  for (const Scalar type : {Scalar::float32, Scalar::float64}) {
    gemm::Problem problem = large;
    problem.type = type;
    EXPECT_EQ(choose_kernel(gpu("GeForce GTX 470", {{2, 0}}), problem).use.name, "fermi");
    EXPECT_EQ(choose_kernel(gpu("GeForce GTX 580"), problem).use.name, "fermi");
    const Choice kepler = choose_kernel(gpu("GeForce GTX 680", {{3, 0}}), problem);
    EXPECT_EQ(kepler.use.name, "kepler");
    EXPECT_EQ(kepler.use.level, ProfileLevel::architecture);
    EXPECT_THAT(kepler.use.reason, HasSubstr("never measured"));
  }
}

TEST(Profiles, TheGlobalOneRunsOnAGtx285LimitedTo32WorkItems) {
  DeviceInfo weak = gpu("GeForce GTX 285", {{1, 3}});
  weak.max_work_group = 32;
  weak.local_memory_bytes = (16 << 10) - 1;
  for (const Scalar type : {Scalar::float32, Scalar::float64}) {
    const Choice choice = choose_kernel(weak, {type, 512, 512, 512});
    EXPECT_TRUE(choice.config);
    EXPECT_EQ(choice.use.name, "global-gpu");
    EXPECT_THAT(choice.use.reason, HasSubstr("tesla does not fit: it needs work-groups of"));
  }
  weak.max_work_group = 4;
  EXPECT_FALSE(choose_kernel(weak, large).config);
}

TEST(Profiles, UnknownDevicesGoByTypeAndCpusByVectorWidth) {
  DeviceInfo device{.name = "Thing", .vendor = "Newcomer"};
  EXPECT_EQ(choose_kernel(device, large).use.name, "global-gpu");
  device.type = DeviceType::accelerator;
  EXPECT_EQ(choose_kernel(device, large).use.name, "global-accelerator");
  device.type = DeviceType::cpu;
  for (const auto& [width, name] :
       {std::pair(4, "global-cpu"), std::pair(8, "avx2"), std::pair(16, "avx512")}) {
    device.float_vector_width = width;
    EXPECT_EQ(choose_kernel(device, large).use.name, name);
  }
}

TEST(Profiles, ATunedKernelServesItsOwnTypeRuntimeClassAndTransposition) {
  DeviceInfo device = gpu("GeForce GTX 980");
  store_kernel(device_profile_name(device), tuned_kernel({256, 256, 256}));
  const auto level = [&](const gemm::Problem& problem) { return choose_kernel(device, problem).use.level; };
  EXPECT_EQ(level({.m = 256, .n = 256, .k = 256}), ProfileLevel::device);
  EXPECT_EQ(level({.m = 250, .n = 254, .k = 300}), ProfileLevel::device);
  EXPECT_EQ(level({.m = 256, .n = 256, .k = 8}), ProfileLevel::architecture);
  EXPECT_EQ(level(large), ProfileLevel::architecture);
  EXPECT_EQ(level({.m = 256, .n = 256, .k = 256, .transpose_b = true}), ProfileLevel::architecture);
  EXPECT_EQ(level({Scalar::float64, 256, 256, 256}), ProfileLevel::architecture);
  device.name = "NVIDIA GeForce GTX 980 ";
  EXPECT_EQ(level({.m = 256, .n = 256, .k = 256}), ProfileLevel::device);
  device.runtime = Runtime::cuda;
  EXPECT_EQ(level({.m = 256, .n = 256, .k = 256}), ProfileLevel::architecture);
}

TEST(Profiles, ATunedTileIsPassedOverWhereMostOfItWouldBeWasted) {
  const DeviceInfo device = gpu("GeForce GTX 980 Ti");
  ProfileKernel kernel = tuned_kernel({512, 512, 256});
  kernel.parameters =
      describe(gemm::tiled_with({{"tile_m", 128}, {"tile_n", 128}, {"item_m", 8}, {"item_n", 8}}));
  store_kernel(device_profile_name(device), kernel);
  EXPECT_EQ(choose_kernel(device, {.m = 510, .n = 500, .k = 300}).use.level, ProfileLevel::device);
  EXPECT_THAT(choose_kernel(device, {.m = 130, .n = 130, .k = 100}).use.reason,
              HasSubstr("suits this shape less"));
}

TEST(Profiles, HopperGetsItsMatrixUnitsWhereTheRuntimeReachesThem) {
  DeviceInfo device = gpu("H100", {{9, 0}});
  device.compute_units = 132;
  const auto family = [&](Scalar type, std::int64_t side) {
    return choose_kernel(device, {type, side, side, side}).config.value().family;
  };
  for (const std::int64_t side : {512, 4096, 5000}) {
    device.runtime = Runtime::opencl;
    device.local_memory_bytes = 48 << 10;
    EXPECT_EQ(family(Scalar::float32, side), "tiled");
    EXPECT_EQ(family(Scalar::float64, side), "mma");
    EXPECT_EQ(family(Scalar::half, side), "mma");
    device.runtime = Runtime::cuda;
    device.local_memory_bytes = 227 << 10;
    EXPECT_EQ(family(Scalar::float64, side), "mma");
    EXPECT_EQ(family(Scalar::half, side), "wgmma");
  }
}

TEST(Profiles, EveryCardFromAmpereOnHasMatrixKernelsThatLeaveOpenClItsOwnLocalMemory) {
  for (const ComputeCapability capability :
       {ComputeCapability{8, 0}, {8, 6}, {8, 9}, {10, 0}, {10, 3}, {12, 0}}) {
    const DeviceInfo device = gpu("any", capability);
    EXPECT_LE(gemm::target_of(device).local_memory_bytes, (48 << 10) - 128);
    for (const Scalar type : {Scalar::half, Scalar::bfloat16, Scalar::tf32, Scalar::float64}) {
      const Choice choice = choose_kernel(device, {type, 4096, 4096, 4096});
      if (is_narrow(type) || capability == ComputeCapability{8, 0}) {
        EXPECT_EQ(choice.config.value().family, "mma") << choice.use.reason;
      }
      EXPECT_EQ(choice.use.level, ProfileLevel::architecture) << choice.use.reason;
    }
  }
}

TEST(Profiles, AStaleKernelIsFlaggedAndRetuningReplacesOnlyIt) {
  const DeviceInfo device = gpu("GeForce GTX 970");
  const std::string name = device_profile_name(device);
  store_kernel(name, tuned_kernel({64, 64, 64}));
  store_kernel(name, tuned_kernel({4096, 4096, 4096}, "0.9"));
  EXPECT_THAT(choose_kernel(device, large).use.reason, HasSubstr("stale: from driver 0.9, now 1.0"));
  store_kernel(name, tuned_kernel({4096, 4096, 4096}, "1.0", 0));
  EXPECT_THAT(choose_kernel(device, large).use.reason, HasSubstr("stale: from generator 0"));
  store_kernel(name, tuned_kernel({4096, 4096, 4096}));
  EXPECT_EQ(choose_kernel(device, large).use.reason, "tuned at 4096x4096x4096 NN");
  EXPECT_EQ(profile_named(name).value().kernels.size(), 2);
}

TEST(Profiles, EachOpenClDriverOfADeviceKeepsItsOwnKernel) {
  DeviceInfo device = gpu("GeForce GTX 950");
  for (const auto& [platform, band] : {std::pair("first", 1), std::pair("second", 16)}) {
    ProfileKernel kernel = tuned_kernel({4096, 4096, 4096});
    kernel.parameters = describe(gemm::tiled_with({{"band", band}}));
    kernel.tuning->platform = platform;
    store_kernel(device_profile_name(device), kernel);
  }
  device.platform = "first";
  EXPECT_EQ(choose_kernel(device, large).config.value().values.at("band"), 1);
  device.platform = "second";
  EXPECT_EQ(choose_kernel(device, large).config.value().values.at("band"), 16);
}

TEST(Profiles, AnotherGeneratorsKernelIsKeptButPassedOver) {
  const DeviceInfo device = gpu("GeForce GTX 750");
  ProfileKernel old = tuned_kernel({4096, 4096, 4096}, "1.0", 0);
  old.parameters = "tiled retired=1";
  store_kernel(device_profile_name(device), old);
  store_kernel(device_profile_name(device), tuned_kernel({64, 64, 64}));
  EXPECT_EQ(profile_named(device_profile_name(device)).value().kernels.at(0), old);
  EXPECT_THAT(choose_kernel(device, large).use.reason, HasSubstr("no parameter 'retired'"));
}

TEST(Profiles, ADamagedFileIsNamedAndNeverOverwritten) {
  const DeviceInfo device = gpu("GeForce GTX 960");
  const std::string name = device_profile_name(device);
  check_storable(name);
  const std::string torn = R"({"format": "flopsmith-profile", "vers)";
  replace_file(user_profile_path(name), torn);
  EXPECT_EQ(choose_kernel(device, large).use.name, "maxwell");
  EXPECT_THAT(choose_kernel(device, large).use.reason, HasSubstr(name + ".json"));
  EXPECT_THROW(store_kernel(name, tuned_kernel({1, 1, 1})), InputError);
  EXPECT_EQ(read_file(user_profile_path(name), 100), torn);
}

// As version 0.1.0's tuner stored it. It must open in every later version.
TEST(Profiles, Version1OpensWhole) {
  const std::filesystem::path stored = FLOPSMITH_SOURCE_DIR "/tests/stored/profile-v1.json";
  check_storable("copy");
  write_profile(user_profile_path("copy"), read_profile(stored));
  EXPECT_EQ(read_file(user_profile_path("copy"), 1 << 20), read_file(stored, 1 << 20));
}

TEST(Profiles, AnUnknownNameListsTheKnownOnes) {
  EXPECT_THAT([] { requested_profile("fermy", DeviceType::gpu); },
              ThrowsMessage<InputError>(HasSubstr("fermi, ")));
  EXPECT_EQ(requested_profile("Global", DeviceType::cpu).name, "global-cpu");
}

TEST(GemmShapes, FollowTheDevicesMemoryAndSpeed) {
  DeviceInfo device = gpu("any");
  device.platform = "NVIDIA CUDA";
  device.peak_gflops = {{"float", 3000}, {"double", 130}};
  EXPECT_EQ(gemm::standard_shape(device, Scalar::float32).m, 4096);
  EXPECT_EQ(gemm::standard_shape(device, Scalar::float64).m, 1024);
  EXPECT_EQ(gemm::sweep_shapes(device, Scalar::float32).front().m, 64);
  EXPECT_EQ(gemm::sweep_shapes(device, Scalar::float64).back().m, 1024);
  EXPECT_EQ(gemm::class_shapes(device, Scalar::float32).size(), labels_of(gemm::ShapeClass{}).size());
  device.max_buffer_bytes = 32 << 20;
  EXPECT_EQ(gemm::standard_shape(device, Scalar::float32).m, 2048);
  EXPECT_THAT(gemm::too_big(device, Scalar::float32, {4096, 4096, 1}).value(),
              HasSubstr("64 MiB, and the device's limit is 32"));
  EXPECT_THAT(gemm::too_big(device, Scalar::float32, {1, 1, INT32_MAX}).value(),
              HasSubstr("over the limit of 4194304"));
}

TEST(GemmShapes, AnAlphaThatLetsALibrarySkipTheWorkIsRefused) {
  EXPECT_THROW(gemm::check_scalars({.alpha = 0}), InputError);
  EXPECT_THROW(gemm::check_scalars({.beta = 1e38}), InputError);
  EXPECT_NO_THROW(gemm::check_scalars({.alpha = -0.5, .beta = 1}));
}

}  // namespace
}  // namespace flopsmith
