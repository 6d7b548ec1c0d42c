// What the Device interface promises, checked on the OpenCL CPU device and on every GPU.

#include <gmock/gmock.h>

#include <array>
#include <future>
#include <numeric>

#include "tests/bench/devices.hpp"

namespace flopsmith {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kernels = R"(
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
__kernel void scalars(__global int* out, int whole, float single, double twice) {
  out[0] = whole;
  out[1] = (int)single;
  out[2] = (int)twice;
}
__kernel void visit(__global int* out) {
  out[(get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0)] += 1;
}
__kernel __attribute__((reqd_work_group_size(512, 1, 1))) void wide(__global int* out) {
  out[get_global_id(0)] += 1;
}
__kernel void reverse(__global int* data, __local char* first, __local int* staged, int count) {
  const int id = (int)get_local_id(0);
  const int step = (int)get_local_size(0);
  for (int i = id; i < count; i += step) staged[i] = data[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id < 3) first[id] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = id; i < count; i += step) data[i] = staged[count - 1 - i] * first[i % 3];
}
)";

auto refuses(const auto&... words) { return testing::ThrowsMessage<DeviceError>(AllOf(HasSubstr(words)...)); }

std::vector<int> counting(std::size_t count) {
  std::vector<int> values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

/// Runs the launch on one buffer that starts as `values`, and returns what it holds then.
std::vector<int> run(Device& device, Program& program, const Launch& launch, const std::vector<int>& values) {
  const auto buffer = upload(device, values);
  device.time(program.bind(launch, std::array{buffer.get()}));
  return download<int>(*buffer, values.size());
}

Launch reversal(std::size_t count) {
  return {
      .entry = "reverse",
      .block_size = {32, 1, 1},
      .arguments = {BufferSlot{0}, LocalBytes{3}, LocalBytes{count * sizeof(int)}, static_cast<int>(count)}};
}

class EachDevice : public testing::TestWithParam<DeviceType> {
 protected:
  void for_each_device(const std::function<void(Device&, Program&)>& check) {
    if (GetParam() == DeviceType::gpu) {
      SKIP_WITHOUT_GPU();
    }
    for (Device* device : GetParam() == DeviceType::gpu ? gpus() : std::vector{&opencl_cpu()}) {
      SCOPED_TRACE(device->info().name + " on " + device->info().platform);
      if (device->info().has_double) check(*device, *device->build({kernels}));
    }
  }
};

INSTANTIATE_TEST_SUITE_P(Cpu, EachDevice, testing::Values(DeviceType::cpu));
INSTANTIATE_TEST_SUITE_P(Gpu, EachDevice, testing::Values(DeviceType::gpu));

void expect_sound_buffers(Device& device) {
  const auto buffer = upload(device, counting(4));
  const std::array patch{7, 8};
  buffer->write(4, std::as_bytes(std::span(patch)));
  buffer->write(16, {});
  EXPECT_THAT(download<int>(*buffer, 4), ElementsAre(0, 7, 8, 3));
  std::array<int, 2> tail{};
  buffer->read(8, std::as_writable_bytes(std::span(tail)));
  EXPECT_THAT(tail, ElementsAre(8, 3));
  EXPECT_THAT([&] { buffer->write(12, std::as_bytes(std::span(patch))); }, refuses("overruns", "16"));
  EXPECT_THAT([&] { download<int>(*buffer, 5); }, refuses("overruns", "16"));
  const auto most = device.info().max_buffer_bytes;
  EXPECT_THAT([&] { return device.allocate(most + 1); }, refuses("limit", std::to_string(most)));
  EXPECT_NE(device.allocate(0)->native(), nullptr);
}

TEST_P(EachDevice, CopiesPartsOfBuffersAndRefusesOverruns) {
  for_each_device([](Device& device, Program&) { expect_sound_buffers(device); });
}

TEST(HostDevice, HasBuffersAndAClockButNoCompiler) {
  expect_sound_buffers(host_cpu());
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(host_cpu().allocate(100)->native()) % 64, 0U);
  int calls = 0;
  EXPECT_GE(host_cpu().time([&] { ++calls; }), 0);
  EXPECT_EQ(calls, 1);
  EXPECT_THAT([] { return host_cpu().build({kernels}); }, refuses("host", "kernels"));
}

TEST_P(EachDevice, EachBindKeepsItsOwnArguments) {
  for_each_device([](Device& device, Program& program) {
    const auto one = upload(device, counting(3));
    const auto other = upload(device, counting(3));
    const std::array buffers{one.get(), other.get()};
    const Enqueue first =
        program.bind({.entry = "scalars", .arguments = {BufferSlot{0}, -1, 2.0F, 3.0}}, buffers);
    const Enqueue second =
        program.bind({.entry = "scalars", .arguments = {BufferSlot{1}, 4, 5.0F, 6.0}}, buffers);
    first();
    second();
    EXPECT_THAT(download<int>(*one, 3), ElementsAre(-1, 2, 3));
    EXPECT_THAT(download<int>(*other, 3), ElementsAre(4, 5, 6));
  });
}

TEST_P(EachDevice, TimesEveryLaunchOfAThreeDimensionalGrid) {
  for_each_device([](Device& device, Program& program) {
    constexpr std::size_t items = std::size_t{50} * 4 * 30 * 3 * 20 * 2;
    const auto buffer = upload(device, std::vector<int>(items));
    const Enqueue visit =
        program.bind({"visit", {50, 30, 20}, {4, 3, 2}, {BufferSlot{0}}}, std::array{buffer.get()});
    const auto seconds = device.time([&] {
      for (int launch = 0; launch < 5; ++launch) visit();
    });
    EXPECT_THAT(download<int>(*buffer, items), Each(5));
    // Other drivers may keep no time for markers.
    if (device.info().compute_capability || device.info().platform == "Portable Computing Language") {
      EXPECT_GT(seconds, 0);
    }
  });
}

TEST_P(EachDevice, LocalArgumentsDoNotOverlapUpToTheDevicesLimit) {
  for_each_device([](Device& device, Program& program) {
    // The limit is over 48 KiB on CUDA from Volta on. The small size comes last, when the allowance has
    // grown.
    const std::size_t most = device.info().local_memory_bytes / sizeof(int);
    for (const std::size_t count : {most - 256, std::size_t{100}}) {
      const auto values = counting(count);
      EXPECT_EQ(run(device, program, reversal(count), values), std::vector(values.rbegin(), values.rend()));
    }
    EXPECT_THAT([&] { run(device, program, reversal(most + 1), {0}); },
                refuses("local memory", std::to_string(device.info().local_memory_bytes)));
  });
}

TEST_P(EachDevice, HonoursTheKernelsBlockLimit) {
  for_each_device([](Device& device, Program& program) {
    Launch launch{.entry = "visit", .arguments = {BufferSlot{0}}};
    // NVIDIA's OpenCL runs more than it reports.
    const std::size_t most =
        device.info().compute_capability ? device.info().max_work_group : program.max_block_size(launch);
    launch.block_size[0] = most;
    EXPECT_THAT(run(device, program, launch, std::vector<int>(most)), Each(1));
    launch.block_size[0] = most + 1;
    EXPECT_THAT([&] { run(device, program, launch, {0}); },
                refuses("visit", "limit of " + std::to_string(most)));

    const Launch wide{"wide", {2, 1, 1}, {512, 1, 1}, {BufferSlot{0}}};
    EXPECT_EQ(program.max_block_size(wide), 512U);
    EXPECT_THAT(run(device, program, wide, std::vector<int>(1024)), Each(1));
  });
}

TEST_P(EachDevice, NamesWhatIsWrongAndStaysUsable) {
  for_each_device([](Device& device, Program& program) {
    const auto running = [&](const Launch& launch) {
      return [&, launch] { run(device, program, launch, {0}); };
    };
    EXPECT_THAT([&] { return device.build({"__kernel void k(__global int* x) { x[0] = unheard_of; }"}); },
                refuses("unheard_of", "error"));
    EXPECT_THAT(running({.entry = "absent"}), refuses("kernel", "absent"));
    EXPECT_THAT(running({.entry = "visit", .arguments = {BufferSlot{1}}}),
                refuses("buffer 1", "1 are bound"));
    EXPECT_THAT(running({.entry = "visit", .blocks = {0, 1, 1}}), refuses("visit", "no work-items"));
    if (device.info().runtime == Runtime::opencl) {
      EXPECT_THAT(running({.entry = "visit"}), refuses("takes 1", "not 0"));
      EXPECT_THAT(running({.entry = "wide", .arguments = {BufferSlot{0}}}), refuses("wide", "512x1x1"));
    } else {
      EXPECT_THAT(running({"visit", {1, 65536, 1}, {1, 1, 1}, {BufferSlot{0}}}),
                  refuses("dimension 1", "65535"));
    }
    EXPECT_THAT(run(device, program, {.entry = "visit", .arguments = {BufferSlot{0}}}, {0}), ElementsAre(1));
  });
}

TEST_P(EachDevice, BuildsOnOtherThreadsWhileItRuns) {
  for_each_device([](Device& device, Program& program) {
    std::vector<std::future<std::unique_ptr<Program>>> builds;
    for (const int value : {0, 1, 1}) {
      const Source source{"__kernel void k(__global int* x) { x[0] = " + std::to_string(value) + "; }", 64};
      builds.push_back(std::async(std::launch::async, [&device, source] { return device.build(source); }));
    }
    EXPECT_THAT(run(device, program, reversal(3), counting(3)), ElementsAre(2, 1, 0));
    std::vector<int> results;
    results.reserve(builds.size());
    for (auto& build : builds) {
      results.push_back(run(device, *build.get(), {.entry = "k", .arguments = {BufferSlot{0}}}, {9}).at(0));
    }
    EXPECT_THAT(results, ElementsAre(0, 1, 1));
  });
}

TEST_P(EachDevice, KeepsWarningsOffTheTerminal) {
  for_each_device([](Device& device, Program&) {
    testing::internal::CaptureStderr();
    EXPECT_NO_THROW((void)device.build({"__kernel void k(__global int* x) { x[0] == 1; x[1] = 1.5f; }"}));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  });
}

}  // namespace
}  // namespace flopsmith
