// The device's timer: skewed, or tied to the host's clock. It also logs each interval that lacked work.

#include <chrono>
#include <map>
#include <mutex>
#include <utility>

#include "tests/faults/layer.hpp"

namespace flopsmith::faults {
namespace {

struct Marker {
  int cheated_before = 0;
  cl_ulong host_time = 0;
};

std::mutex mutex;
std::map<cl_event, Marker> markers;
std::map<cl_command_queue, cl_event> last_markers;

cl_ulong host_time() {
  return static_cast<cl_ulong>(
      std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count());
}

cl_ulong skewed(cl_ulong time, const Rule& rule) {
  static const cl_ulong origin = [&] {
    log("timer", "is skewed by " + rule.text("by", "1"));
    return time;
  }();
  const auto since = static_cast<double>(static_cast<cl_long>(time - origin));
  return static_cast<cl_ulong>(1e15 + since * rule.number("by", 1));
}

/// The nanoseconds in the log let a test tell which of a row's samples were cheated.
void log_if_cheated(const Marker& marker, cl_ulong time) {
  static int cheated_before = 0;
  static cl_ulong time_before = 0;
  if (marker.cheated_before != cheated_before) log("cheated-interval", std::to_string(time - time_before));
  cheated_before = marker.cheated_before;
  time_before = time;
}

}  // namespace

void add_timer(cl_icd_dispatch& table) {
  wrap(table.clEnqueueMarker, [](auto next, auto queue, cl_event* event) {
    const Marker marker{commands_cheated, host_time()};
    const cl_int status = next(queue, event);
    const std::lock_guard alone(mutex);
    if (status == CL_SUCCESS) markers[last_markers[queue] = *event] = marker;
    return status;
  });
  wrap(table.clFinish, [](auto next, auto queue) {
    const cl_int status = next(queue);
    const std::lock_guard alone(mutex);
    const auto last = markers.find(std::exchange(last_markers[queue], nullptr));
    if (last != markers.end()) last->second.host_time = host_time();
    return status;
  });
  wrap(table.clReleaseEvent, [](auto next, cl_event event) {
    const std::lock_guard alone(mutex);
    markers.erase(event);
    return next(event);
  });
  wrap(table.clGetEventProfilingInfo,
       [](auto next, cl_event event, auto name, auto size, void* value, auto got) {
         const cl_int status = next(event, name, size, value, got);
         if (status != CL_SUCCESS || value == nullptr) return status;
         cl_ulong& time = *static_cast<cl_ulong*>(value);
         const std::lock_guard alone(mutex);
         const auto marker = markers.find(event);
         if (marker != markers.end() && rule_for("steady-timer") != nullptr) time = marker->second.host_time;
         if (const Rule* rule = rule_for("timer")) time = skewed(time, *rule);
         if (marker != markers.end()) log_if_cheated(marker->second, time);
         return status;
       });
}

}  // namespace flopsmith::faults
