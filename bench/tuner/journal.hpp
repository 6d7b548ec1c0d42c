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
  explicit Journal(std::filesystem::path path);

  /// What earlier processes found. A point that was running when one died is unusable. If none was, so are
  /// all that were building.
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
