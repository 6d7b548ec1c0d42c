#include "bench/worker/processor_use.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <sys/times.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace flopsmith {
namespace {

double seconds_of(double ticks) { return ticks / static_cast<double>(sysconf(_SC_CLK_TCK)); }

}  // namespace

std::set<int> own_processors() {
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  std::set<int> processors;
  for (std::size_t i = 0; i < CPU_SETSIZE; ++i) {
    if (CPU_ISSET(i, &allowed)) processors.insert(static_cast<int>(i));
  }
  return processors;
}

double busy_seconds(std::istream& statistics, const std::set<int>& processors) {
  double ticks = 0;
  for (std::string line; std::getline(statistics, line) && line.starts_with("cpu");) {
    if (line.starts_with("cpu ")) continue;  // The sum of all.
    int processor = -1;
    double user = 0;
    double nice = 0;
    double system = 0;
    std::istringstream(line.substr(3)) >> processor >> user >> nice >> system;
    if (processors.contains(processor)) ticks += user + nice + system;
  }
  return seconds_of(ticks);
}

std::optional<std::string> processor_caution(double their_seconds, double seconds, std::size_t processors) {
  // The kernel counts in ticks, too coarsely for less than this.
  constexpr double least_seconds = 0.5;
  const double share = their_seconds / seconds / static_cast<double>(processors);
  // Even among many, one busy core holds up a launch that is split evenly.
  if (their_seconds < least_seconds || (share < 0.1 && their_seconds < 0.9 * seconds)) return std::nullopt;
  return fmt::format("Other processes took {:.0f}% of its cores' time while it was measured",
                     std::clamp(100 * share, 1.0, 100.0));
}

std::optional<std::string> ProcessorUse::caution() const {
  return processor_caution(others_seconds() - at_start_, watched_.seconds(), processors_.size());
}

double ProcessorUse::others_seconds() const {
  std::ifstream statistics("/proc/stat");
  tms own{};
  times(&own);
  return busy_seconds(statistics, processors_) -
         seconds_of(static_cast<double>(own.tms_utime + own.tms_stime + own.tms_cutime + own.tms_cstime));
}

}  // namespace flopsmith
