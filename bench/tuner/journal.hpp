#pragma once

#include <filesystem>
#include <fstream>
#include <vector>

#include "bench/tuner/search.hpp"

namespace flopsmith::tuner {

/// A search's record on disk, written before each risky step, so that a later process can carry on and knows
/// what killed the last. It is a cache: where it cannot be written, the search just does not resume.
class Journal {
 public:
  /// `after_crash`: the last process crashed or hung, rather than being stopped. The point that it was
  /// running is then unusable. If there was none, so are all that it was building.
  Journal(std::filesystem::path path, bool after_crash);

  /// What earlier processes found.
  [[nodiscard]] const std::vector<Result>& earlier() const { return earlier_; }

  void building(const Point& point) { append("building", point); }
  void running(const Point& point) { append("running", point); }
  /// It was built, but the search ended before it ran.
  void dropped(const Point& point) { append("dropped", point); }
  void done(const Result& result) { append("done", result.point, result.cost); }

  /// The search is over, and the next starts afresh.
  void remove();

 private:
  void append(std::string_view event, const Point& point, double cost = 0);

  std::filesystem::path path_;
  std::vector<Result> earlier_;
  std::ofstream file_;
};

}  // namespace flopsmith::tuner
