// Commands that report success, yet did less than they were asked, or did it wrongly or slowly.

#include <algorithm>
#include <array>
#include <chrono>
#include <thread>

#include "tests/faults/layer.hpp"

namespace flopsmith::faults {
namespace {

/// Makes the queue stand still after a command, so that the device's timer and the host's both see it.
void delay(cl_command_queue queue, cl_event command, const Rule& rule) {
  struct Delay {
    cl_event command;
    const Rule* rule;
  } arguments{command, &rule};
  const auto wait = [](void* copy) {
    const Delay& delay = *static_cast<Delay*>(copy);
    std::array<cl_ulong, 2> times{};
    driver.clGetEventProfilingInfo(delay.command, CL_PROFILING_COMMAND_START, 8, times.data(), nullptr);
    driver.clGetEventProfilingInfo(delay.command, CL_PROFILING_COMMAND_END, 8, &times[1], nullptr);
    driver.clReleaseEvent(delay.command);
    const double took_ms = 1e-6 * static_cast<double>(times[1] - times[0]);
    std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(
        delay.rule->number("ms", 0) + (delay.rule->number("by", 1) - 1) * took_ms));
  };
  driver.clEnqueueNativeKernel(queue, wait, &arguments, sizeof arguments, 0, nullptr, nullptr, 0, nullptr,
                               nullptr);
}

/// The last three arguments of every command.
struct Events {
  cl_uint count;
  const cl_event* awaited;
  cl_event* own;
};

/// `enqueue` takes the place for the command's event.
cl_int submit(cl_command_queue queue, const Call& call, const Events& events, const auto& enqueue) {
  ++commands_queued;
  if (fires("drop", call) != nullptr) {
    ++commands_cheated;
    return driver.clEnqueueMarkerWithWaitList(queue, events.count, events.awaited, events.own);
  }
  const Rule* slow = fires("slow", call);
  if (slow == nullptr) return enqueue(events.own);
  cl_event command = nullptr;
  if (const cl_int status = enqueue(&command); status != CL_SUCCESS) return status;
  if (events.own != nullptr) driver.clRetainEvent(*events.own = command);
  delay(queue, command, *slow);
  return CL_SUCCESS;
}

/// Halves the grid along the dimension that has the most work-groups.
void drop_groups(const Call& call, std::array<std::size_t, 3>& grid,
                 const std::array<std::size_t, 3>& block) {
  std::array<std::size_t, 3> groups{};
  std::ranges::transform(grid, block, groups.begin(), std::divides());
  const auto most = static_cast<std::size_t>(std::ranges::max_element(groups) - groups.begin());
  if (groups[most] < 2 || fires("drop-groups", call) == nullptr) return;
  ++commands_cheated;
  grid[most] = groups[most] / 2 * block[most];
}

/// One aligned element in the middle becomes all ones, which is NaN in every floating-point type.
void spoil(void* host, std::size_t bytes) {
  auto* const element = static_cast<unsigned char*>(host) + bytes / 16 * 8;
  const std::size_t size = std::min<std::size_t>(bytes, 8);
  const bool was_ones = std::all_of(element, element + size, [](unsigned char byte) { return byte == 0xFF; });
  std::memset(element, was_ones ? 0 : 0xFF, size);
}

}  // namespace

void add_lost_work(cl_icd_dispatch& table) {
  wrap(table.clEnqueueNDRangeKernel,
       [](auto next, auto queue, cl_kernel kernel, cl_uint dimensions, auto offset, const std::size_t* global,
          const std::size_t* local, cl_uint count, auto awaited, cl_event* own) {
         const Call call = launch_of(kernel);
         std::array<std::size_t, 3> grid{1, 1, 1};
         std::array<std::size_t, 3> block{1, 1, 1};
         std::copy_n(global, dimensions, grid.begin());
         if (local != nullptr) std::copy_n(local, dimensions, block.begin());
         drop_groups(call, grid, block);
         return submit(queue, call, {count, awaited, own}, [&](cl_event* event) {
           return next(queue, kernel, dimensions, offset, grid.data(), local, count, awaited, event);
         });
       });
  wrap(table.clEnqueueWriteBuffer, [](auto next, auto queue, auto buffer, auto blocks, auto offset,
                                      auto bytes, auto host, cl_uint count, auto awaited, cl_event* own) {
    return submit(queue, copy_at("write"), {count, awaited, own}, [&](cl_event* event) {
      return next(queue, buffer, blocks, offset, bytes, host, count, awaited, event);
    });
  });
  wrap(table.clEnqueueCopyBuffer, [](auto next, auto queue, auto from, auto to, auto from_offset,
                                     auto to_offset, auto bytes, cl_uint count, auto awaited, cl_event* own) {
    return submit(queue, copy_at("copy"), {count, awaited, own}, [&](cl_event* event) {
      return next(queue, from, to, from_offset, to_offset, bytes, count, awaited, event);
    });
  });
  wrap(table.clEnqueueReadBuffer, [](auto next, auto queue, auto buffer, cl_bool blocks, auto offset,
                                     auto bytes, void* host, cl_uint count, auto awaited, cl_event* own) {
    const Call call = copy_at("read");
    const bool spoils = fires("spoil", call) != nullptr;
    const cl_int status = submit(queue, call, {count, awaited, own}, [&](cl_event* event) {
      return next(queue, buffer, spoils ? CL_TRUE : blocks, offset, bytes, host, count, awaited, event);
    });
    if (spoils) spoil(host, bytes);
    if (blocks == CL_TRUE) commands_queued = 0;
    return status;
  });
  wrap(table.clFinish, [](auto next, auto queue) {
    commands_queued = 0;
    return next(queue);
  });
}

}  // namespace flopsmith::faults
