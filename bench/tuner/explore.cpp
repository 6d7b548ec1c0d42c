#include "bench/tuner/explore.hpp"

#include <algorithm>
#include <future>
#include <list>

namespace flopsmith::tuner {
namespace {

struct Build {
  Point point;
  std::future<Trial> trial;
};

std::list<Build>::iterator first_ready(std::list<Build>& builds) {
  for (;; builds.front().trial.wait_for(std::chrono::milliseconds(2))) {
    const auto ready = std::ranges::find_if(builds, [&](const Build& build) {
      return builds.size() == 1 || build.trial.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    if (ready != builds.end()) return ready;
  }
}

}  // namespace

void explore(Search& search, Journal& journal, const Exploration& exploration) {
  for (const Result& result : journal.earlier()) search.record(result);
  std::list<Build> builds;
  // However short the budget, the first point is tried.
  while (exploration.progress() < 1 || search.recorded() == 0) {
    while (builds.size() < exploration.builds_ahead) {
      const auto point = search.propose(exploration.progress());
      if (!point) break;
      journal.building(*point);
      builds.push_back({*point, std::async(std::launch::async, exploration.build, *point)});
    }
    if (builds.empty()) return;

    const auto next = first_ready(builds);
    const Trial trial = next->trial.get();
    journal.running(next->point);
    const Result result{next->point, trial(search.best_cost())};
    journal.done(result);
    search.record(result);
    builds.erase(next);
  }
  for (const Build& build : builds) {
    build.trial.wait();
    journal.dropped(build.point);
  }
}

}  // namespace flopsmith::tuner
