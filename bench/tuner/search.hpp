#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <limits>
#include <optional>
#include <random>
#include <set>
#include <vector>

namespace flopsmith::tuner {

/// A value on each axis.
using Point = std::vector<int>;

struct Space {
  std::vector<std::vector<int>> axes;  ///< Each axis's values, ascending.
  /// A cheap guess at the cost, in any unit. Nothing for a point that is not valid.
  std::function<std::optional<double>(const Point&)> guess;
};

/// The cost of a point that crashed, hung, failed to build or was wrong.
inline constexpr double unusable = std::numeric_limits<double>::infinity();

struct Result {
  Point point;
  double cost = unusable;
};

/// Decides what to try next. It breeds from the best points so far, and sifts the offspring with the guess,
/// corrected by what each value has been seen to cost.
class Search {
 public:
  /// The valid `seeds` are proposed first.
  Search(Space space, const std::vector<Point>& seeds, std::uint64_t random_seed);

  /// A valid point that was never proposed or recorded, or nothing when no more can be found. The search
  /// narrows as `progress` goes from 0 to 1.
  std::optional<Point> propose(double progress);

  void record(const Result& result);

  /// The usable results, best first.
  [[nodiscard]] const std::vector<Result>& ranking() const { return ranking_; }
  [[nodiscard]] double best_cost() const { return (ranking_.empty() ? Result() : ranking_.front()).cost; }
  [[nodiscard]] int recorded() const { return recorded_; }

 private:
  [[nodiscard]] bool on_axes(const Point& point) const;
  [[nodiscard]] std::size_t position(std::size_t axis, int value) const;
  bool chance(double probability) { return std::bernoulli_distribution(probability)(random_); }
  std::size_t below(std::size_t count) {
    return std::uniform_int_distribution<std::size_t>(0, count - 1)(random_);
  }
  Point any_point();
  const Point& parent(double progress);
  Point offspring(Point point, double progress);
  std::optional<Point> most_promising(int among, const std::function<Point()>& draw);
  void fit_effects();

  Space space_;
  std::mt19937_64 random_;
  std::deque<Point> seeds_;
  std::set<Point> seen_;
  std::vector<Result> ranking_;
  int recorded_ = 0;
  /// By axis and position: what the value adds to log(cost / guess).
  std::vector<std::vector<double>> effects_;
};

}  // namespace flopsmith::tuner
