#include "bench/tuner/search.hpp"

#include <algorithm>
#include <cmath>

namespace flopsmith::tuner {

Search::Search(Space space, const std::vector<Point>& seeds, std::uint64_t random_seed)
    : space_(std::move(space)), random_(random_seed), seeds_(seeds.begin(), seeds.end()) {
  for (const auto& axis : space_.axes) effects_.emplace_back(axis.size());
}

bool Search::on_axes(const Point& point) const {
  return std::ranges::equal(space_.axes, point, [](const auto& axis, int value) {
    return std::ranges::binary_search(axis, value);
  });
}

std::size_t Search::position(std::size_t axis, int value) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(space_.axes[axis], value) -
                                  space_.axes[axis].begin());
}

std::optional<Point> Search::propose(double progress) {
  while (!seeds_.empty()) {
    Point seed = std::move(seeds_.front());
    seeds_.pop_front();
    if (on_axes(seed) && space_.guess(seed) && seen_.insert(seed).second) return seed;
  }
  fit_effects();
  std::optional<Point> point;
  if (!ranking_.empty() && !chance(progress < 0.2 ? 0.6 : 0.05)) {
    const Point& from = parent(progress);
    point = most_promising(3, [&] { return offspring(from, progress); });
  }
  if (!point) point = most_promising(24, [&] { return any_point(); });
  if (point) seen_.insert(*point);
  return point;
}

void Search::record(const Result& result) {
  seen_.insert(result.point);
  ++recorded_;
  if (result.cost > 0 && result.cost < unusable && on_axes(result.point) && space_.guess(result.point)) {
    ranking_.insert(std::ranges::upper_bound(ranking_, result.cost, {}, &Result::cost), result);
  }
}

Point Search::any_point() {
  Point point;
  for (const auto& axis : space_.axes) point.push_back(axis[below(axis.size())]);
  return point;
}

const Point& Search::parent(double progress) {
  // Early on, many lines of descent stay alive. In the end, the best few.
  const double usual_rank = 1 + (1 - std::min(progress, 1.0)) * static_cast<double>(ranking_.size()) / 12;
  const auto rank = std::geometric_distribution<std::size_t>(1 / (1 + usual_rank))(random_);
  return ranking_[rank % ranking_.size()].point;
}

Point Search::offspring(Point point, double progress) {
  if (chance(0.2)) {
    const Point& mate = parent(progress);
    for (std::size_t axis = 0; axis < point.size(); ++axis) {
      if (chance(0.5)) point[axis] = mate[axis];
    }
    return point;
  }
  do {
    const std::size_t axis = below(point.size());
    const auto& values = space_.axes[axis];
    const std::size_t near = position(axis, point[axis]) + (chance(0.5) ? 1 : values.size() - 1);
    point[axis] = values[chance(0.6) ? near % values.size() : below(values.size())];
  } while (chance(0.55));
  return point;
}

std::optional<Point> Search::most_promising(int among, const std::function<Point()>& draw) {
  constexpr int most_draws_each = 300;
  // The prediction is rough, so near ties are settled by lot.
  std::normal_distribution doubt(0.0, 0.015);
  std::optional<Point> best;
  double best_score = unusable;
  for (int draws = among * most_draws_each; draws > 0 && among > 0; --draws) {
    Point point = draw();
    const auto guess = seen_.contains(point) ? std::nullopt : space_.guess(point);
    if (!guess) continue;
    --among;
    double score = std::log(*guess) + doubt(random_);
    for (std::size_t axis = 0; axis < point.size(); ++axis)
      score += effects_[axis][position(axis, point[axis])];
    if (score < best_score) std::tie(best_score, best) = std::pair(score, std::move(point));
  }
  return best;
}

/// Ridge regression by backfitting. Points near the best weigh most, since only there must it be right.
void Search::fit_effects() {
  constexpr std::size_t most_points = 200;
  constexpr double ridge = 1;
  constexpr int sweeps = 8;
  const std::size_t count = std::min(ranking_.size(), most_points);
  if (count == 0) return;
  std::vector<double> weights(count);
  std::vector<double> residuals(count);
  double mean = 0;
  double total_weight = 0;
  for (std::size_t i = 0; i < count; ++i) {
    weights[i] = std::pow(best_cost() / ranking_[i].cost, 3);
    residuals[i] = std::log(ranking_[i].cost / *space_.guess(ranking_[i].point));
    mean += weights[i] * residuals[i];
    total_weight += weights[i];
  }
  for (double& residual : residuals) residual -= mean / total_weight;
  for (auto& axis : effects_) std::ranges::fill(axis, 0.0);

  for (std::size_t turn = 0; turn < sweeps * effects_.size(); ++turn) {
    const std::size_t axis = turn % effects_.size();
    auto& effects = effects_[axis];
    std::vector<double> sums(effects.size());
    std::vector<double> support(effects.size(), ridge);
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t at = position(axis, ranking_[i].point[axis]);
      residuals[i] += effects[at];
      sums[at] += weights[i] * residuals[i];
      support[at] += weights[i];
    }
    std::ranges::transform(sums, support, effects.begin(), std::divides());
    for (std::size_t i = 0; i < count; ++i) residuals[i] -= effects[position(axis, ranking_[i].point[axis])];
  }
}

}  // namespace flopsmith::tuner
