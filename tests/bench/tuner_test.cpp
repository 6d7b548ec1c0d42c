#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "bench/profiles/choice.hpp"
#include "bench/tuner/explore.hpp"
#include "results/files.hpp"
#include "tests/bench/altered_device.hpp"
#include "tests/bench/devices.hpp"

namespace flopsmith::tuner {
namespace {

using testing::HasSubstr;

/// A bowl with its bottom at (7, 7, ...), in a space of 10^8 points of which those with an odd sum are
/// invalid.
Space bowl_space() {
  return {std::vector(8, std::vector{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}), [](const Point& point) {
            return std::accumulate(point.begin(), point.end(), 0) % 2 == 0 ? std::optional(1.0)
                                                                           : std::nullopt;
          }};
}

double bowl(const Point& point) {
  return std::accumulate(point.begin(), point.end(), 1.0,
                         [](double sum, int x) { return sum + 0.02 * std::abs(x - 7); });
}

std::filesystem::path fresh_journal() {
  auto path = cache_directory() / testing::UnitTest::GetInstance()->current_test_info()->name();
  std::filesystem::remove(path);
  return path;
}

/// Tries `count` more points, and returns them.
std::vector<Point> explore_bowl(Search& search, const std::filesystem::path& path, int count,
                                std::size_t ahead = 1) {
  Journal journal(path, true);
  std::vector<Point> tried;
  const auto build = [&](const Point& point) -> Trial {
    return [&tried, point](double /*best*/) { return bowl(tried.emplace_back(point)); };
  };
  explore(search, journal, {build, ahead, [&] { return static_cast<double>(tried.size()) / count; }});
  return tried;
}

TEST(Tuner, FindsTheBottomOfAHugeSpaceWithValidPointsTriedOnce) {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    Search search(bowl_space(), {Point(8, 0)}, seed);
    const auto tried = explore_bowl(search, fresh_journal(), 500);
    EXPECT_EQ(tried.front(), Point(8, 0));
    EXPECT_EQ(std::set(tried.begin(), tried.end()).size(), tried.size());
    EXPECT_TRUE(
        std::ranges::all_of(tried, [](const Point& point) { return bowl_space().guess(point).has_value(); }));
    // The best of 500 random points is near 1.16.
    EXPECT_LT(search.best_cost(), 1.05);
  }
}

TEST(Tuner, StopsWhenASmallSpaceIsExhausted) {
  Search search({{{1, 2}, {3, 4}}, [](const Point&) { return 1.0; }}, {{9, 9}, {1}}, 1);
  EXPECT_EQ(explore_bowl(search, fresh_journal(), 100, 3).size(), 4);
}

TEST(Tuner, ResumesWithoutRepeatingAPoint) {
  const auto path = fresh_journal();
  Search first(bowl_space(), {}, 1);
  const auto before = explore_bowl(first, path, 30, 4);
  std::ofstream(path, std::ios::app) << R"({"event": "done", "poi)";
  Search second(bowl_space(), {}, 1);
  const auto after = explore_bowl(second, path, 30);
  EXPECT_EQ(second.recorded(), 60);
  EXPECT_EQ(std::ranges::find_first_of(after, before), after.end());
}

TEST(Tuner, TheJournalBlamesWhatWasRunningOrElseBuilding) {
  const auto blamed = [](const std::filesystem::path& path) {
    std::vector<Point> points;
    const Journal journal(path, true);
    for (const Result& result : journal.earlier()) {
      if (result.cost == unusable) points.push_back(result.point);
    }
    return points;
  };
  const auto path = fresh_journal();
  Journal(path, true).building({1});
  EXPECT_EQ(blamed(path), (std::vector<Point>{{1}}));
  {
    Journal journal(path, true);
    journal.building({2});
    journal.building({3});
    journal.running({3});
  }
  EXPECT_EQ(blamed(path), (std::vector<Point>{{1}, {3}}));
  EXPECT_EQ(blamed(path), (std::vector<Point>{{1}, {3}}));

  // Ctrl-C is nobody's fault, even if a crash follows later.
  Journal(path, true).running({4});
  EXPECT_EQ(Journal(path, false).earlier().size(), 2);
  EXPECT_EQ(blamed(path), (std::vector<Point>{{1}, {3}}));
}

TEST(Tuner, TheJournalPassesOverALineThatIsNestedTooDeeply) {
  const auto path = fresh_journal();
  Journal(path, false).done({{1}, 2});
  std::ofstream(path, std::ios::app) << R"({"event":"done","point":[2],"x":)" << std::string(200'000, '[')
                                     << std::string(200'000, ']') << "}\n";
  EXPECT_EQ(Journal(path, false).earlier().size(), 1);
}

Settings short_tuning() {
  return {.types = {"float"},
          .gemm = {.shapes = {{96, 96, 96}}, .profiles = {"global"}},
          .tune = {.budget_seconds = 2}};
}

TEST(Tuning, StoresAKernelThatTheNextRunUses) {
  AlteredDevice device(opencl_cpu());
  device.description.name = "Tuned Once";
  const std::string before =
      describe(choose_kernel(device.info(), {.m = 96, .n = 96, .k = 96}).config.value());
  const Row tuned = run_suite("tune", device, short_tuning()).at(0);
  ASSERT_EQ(tuned.status, Status::ok) << tuned.reason;
  const ProfileKernel stored = profile_named(device_profile_name(device.info())).value().kernels.at(0);
  EXPECT_EQ(stored.tuning.value().driver, device.info().driver);
  EXPECT_EQ(tuned.details.at("parameters"), stored.parameters);
  EXPECT_NEAR(stored.tuning.value().gflops, tuned.measurement.value().value, 0.06);
  if (stored.parameters != before) {
    EXPECT_GE(std::stod(tuned.details.at("found")), std::stod(tuned.details.at("before")));
  }

  const Row next =
      run_suite("gemm", device, {.types = {"float"}, .quick = true, .gemm = {.shapes = {{96, 96, 96}}}})
          .at(0);
  EXPECT_EQ(next.status, Status::ok);
  EXPECT_EQ(next.gemm->profile->level, ProfileLevel::device);
  EXPECT_EQ(next.details.at("parameters"), stored.parameters);
}

TEST(Tuning, NeverStoresAKernelThatIsWrongOnlyOnAwkwardShapes) {
  AlteredDevice device(opencl_cpu());
  device.description.name = "Wrong At Edges";
  device.replace = "for (int row = 0; row < rows; ++row) to[row]";
  device.with = "for (int row = 1; row < rows; ++row) to[row]";
  const Row tuned = run_suite("tune", device, short_tuning()).at(0);
  EXPECT_GT(device.sources_altered, 0);
  EXPECT_EQ(tuned.status, Status::wrong);
  EXPECT_THAT(tuned.reason, HasSubstr("verification"));
  EXPECT_FALSE(profile_named(device_profile_name(device.info())));
}

}  // namespace
}  // namespace flopsmith::tuner
