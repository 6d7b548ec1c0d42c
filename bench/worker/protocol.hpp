#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "bench/runtime/opencl/drivers.hpp"
#include "bench/suites/suite.hpp"
#include "results/run.hpp"

// What a supervisor and its worker say to each other. Each message is one line, {"TAG": {...}}, on a socket
// that the worker gets as its standard input, where no driver prints.
namespace flopsmith::protocol {

/// Answered by Discovered.
struct Discover {
  static constexpr std::string_view tag = "discover";
  Runtime runtime = Runtime::opencl;
  opencl::Driver driver;  ///< The only one to load, if the runtime is OpenCL.
};

/// Asks whether a GPU has other work. Answered by a Note if it has, and then by Ended.
struct Survey {
  static constexpr std::string_view tag = "survey";
  DeviceInfo device;
};

/// The card that the requests after it are about. It has no answer.
struct Assign {
  static constexpr std::string_view tag = "assign";
  Card card;
  Settings settings;
};

/// One attempt at a case. Answered by any number of the events below, and last by Ended.
struct Measure {
  static constexpr std::string_view tag = "measure";
  std::string suite;
  std::size_t position = 0;  ///< In the suite's plan.
  std::string name;
  Attempt attempt;
};

/// Puts the source, compiled for the device, into the kernel cache. Answered by Ended.
struct Compile {
  static constexpr std::string_view tag = "compile";
  DeviceInfo device;
  Source source;
};

/// Builds a kernel of bench/compile/first_run.hpp and runs it once, in a worker that takes no other kind of
/// request. Answered by BuildTimed.
struct TimeBuild {
  static constexpr std::string_view tag = "time_build";
  DeviceInfo device;
  std::string kernel;
  std::string parameters;  ///< Of a GEMM kernel.
  std::string caches;      ///< The folder that stands in for the user's caches.
  std::int64_t salt = 0;   ///< Only builds with the same salt can share anything through a cache.
};

using Request = std::variant<Discover, Survey, Assign, Measure, Compile, TimeBuild>;

struct Discovered {
  static constexpr std::string_view tag = "discovered";
  Inventory inventory;
};

struct WorkingOn {
  static constexpr std::string_view tag = "working_on";
  std::optional<std::size_t> position;  ///< Among the attempt's rows, if it is one of them.
  std::optional<double> patience_seconds;
  bool operator==(const WorkingOn&) const = default;
};

struct Note {
  static constexpr std::string_view tag = "note";
  std::string text;
};

struct Improved {
  static constexpr std::string_view tag = "improved";
  double gflops = 0;
  int kernels_tried = 0;
};

struct Finished {
  static constexpr std::string_view tag = "finished";
  std::size_t position = 0;  ///< Among the attempt's rows.
  Row row;
};

struct BuildTimed {
  static constexpr std::string_view tag = "build_timed";
  double build_seconds = 0;
  double launch_seconds = 0;
  std::string fault;  ///< What was wrong with the launch's output, if anything.
  [[nodiscard]] double seconds() const { return build_seconds + launch_seconds; }
};

/// After `lost` and `hung` the worker is of no more use.
enum class Ending { returned, threw, lost, hung };
constexpr auto labels_of(Ending) {
  return std::to_array<std::string_view>({"returned", "threw", "lost", "hung"});
}

/// The request is over. For a worker that crashed or hung, its supervisor makes this event.
struct Ended {
  static constexpr std::string_view tag = "ended";
  Ending how = Ending::returned;
  std::string reason;
};

using Event = std::variant<Discovered, WorkingOn, Note, Improved, Finished, BuildTimed, Ended>;

/// With the line's end.
std::string to_line(const Request& request);
std::string to_line(const Event& event);

/// Both throw on anything but a whole, valid message.
Request parse_request(std::string_view line);
Event parse_event(std::string_view line);

}  // namespace flopsmith::protocol
