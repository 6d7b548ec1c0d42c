#include <gmock/gmock.h>

#include "bench/gemm/contest.hpp"
#include "bench/gemm/generated.hpp"
#include "bench/profiles/choice.hpp"
#include "tests/bench/altered_device.hpp"
#include "tests/bench/devices.hpp"
#include "tests/kernels/gemm_draws.hpp"

namespace flopsmith {
namespace {

using testing::HasSubstr;

Row only_row(std::string_view suite, Device& real, const Settings& settings, const std::string& replace,
             const std::string& with) {
  AlteredDevice device(real);
  device.replace = replace;
  device.with = with;
  const auto rows = run_suite(suite, device, settings);
  EXPECT_EQ(device.sources_altered > 0, !replace.empty()) << "the fault was not planted: " << replace;
  EXPECT_EQ(rows.size(), 1);
  return rows.at(0);
}

void expect_wrong(const Row& row, const std::string& reason) {
  EXPECT_EQ(row.status, Status::wrong);
  EXPECT_THAT(row.reason, HasSubstr(reason));
  EXPECT_FALSE(row.measurement);
}

void check_peak_faults(Device& device, const std::string& type) {
  const Settings settings{.types = {type}, .quick = true, .peak = {.widths = {4}, .chains = {3}}};
  const auto row = [&](const std::string& replace, const std::string& with) {
    return only_row("peak", device, settings, replace, with);
  };
  EXPECT_EQ(row("", "").status, Status::ok);
  // One chain skips one step, in one work-item.
  expect_wrong(row("        x[chain] = ",
                   "        if (to_go > 1 || step > 0 || chain > 0 || get_global_id(0) > 0) x[chain] = "),
               "1 of ");
  expect_wrong(
      row("checksums[get_global_id(0)] +=", "if (get_group_id(0) % 2 == 1) checksums[get_global_id(0)] +="),
      "differ from the host's replay");
}

void check_peak_faults(Device& device) {
  check_peak_faults(device, "float");
  if (device.info().has_half) check_peak_faults(device, "half");
}

TEST(Verification, APeakKernelThatSkipsWorkIsWrong) { check_peak_faults(opencl_cpu()); }

TEST(Verification, APeakKernelThatSkipsWorkIsWrongOnGpu) {
  SKIP_WITHOUT_GPU();
  for (Device* device : gpus()) check_peak_faults(*device);
}

/// Runs the gemm suite with a plain tiled kernel, whose text the faults below are written for.
void check_gemm_faults(Device& device, const Shape& shape) {
  const auto path = user_profile_path("plain");
  create_directories(path.parent_path());
  const std::string kernel = describe(gemm::tiled_with({{"store", 0}, {"stream_k", 0}}));
  write_profile(path, {"plain", "", {{"float", std::nullopt, kernel}, {"double", std::nullopt, kernel}}});
  const auto row = [&](const std::string& type, const std::string& replace, const std::string& with) {
    return only_row("gemm", device,
                    {.types = {type}, .quick = true, .gemm = {.shapes = {shape}, .profiles = {"plain"}}},
                    replace, with);
  };
  const std::string product = "sum[j][i] += a[i] * b[j];";
  const std::string store = "    gemm_store(out";
  EXPECT_EQ(row("float", "", "").status, Status::ok);
  expect_wrong(row("float", store, "    if (tile == 5 && item == 9) sum[1][2] += 1;\n" + store), "Freivalds");
  expect_wrong(row("float", store, "    if (tile != 5) gemm_store(out"), "unwritten");
  expect_wrong(row("float", "int to_go = steps;", "int to_go = steps - (tile == 5);"), "Freivalds");
  // Rounded to tf32's 11 bits, and doubles to floats. Integers survive both.
  expect_wrong(row("float", product, "sum[j][i] += as_float((as_uint(a[i]) + 0x1000) & 0xffffe000) * b[j];"),
               "times what float precision allows");
  expect_wrong(row("double", product, "sum[j][i] += (double)(float)a[i] * b[j];"),
               "times what double precision allows");
}

TEST(Verification, ASpoiledOrRoundedProductIsWrong) { check_gemm_faults(opencl_cpu(), {200, 150, 500}); }

TEST(Verification, ASpoiledOrRoundedProductIsWrongOnGpu) {
  SKIP_WITHOUT_GPU();
  for (Device* device : gpus()) check_gemm_faults(*device, {4096, 4096, 4096});
}

/// The plainest order of summing, with separate roundings: the least exact that an honest kernel may be.
template <class Real>
gemm::Multiplier plain_loops(const std::function<void(Real*, std::int64_t)>& spoil) {
  return [spoil](const gemm::Problem& p, Buffer& a, Buffer& b, Buffer& c) -> Enqueue {
    return [=, a = static_cast<Real*>(a.native()), b = static_cast<Real*>(b.native()),
            c = static_cast<Real*>(c.native())] {
      for (std::int64_t at = 0; at < p.m * p.n; ++at) {
        const std::int64_t i = at % p.m;
        const std::int64_t j = at / p.m;
        Real sum = 0;
        for (std::int64_t l = 0; l < p.k; ++l) {
          sum += a[p.transpose_a ? i * p.k + l : l * p.m + i] * b[p.transpose_b ? l * p.n + j : j * p.k + l];
        }
        c[at] = static_cast<Real>(p.alpha) * sum + (p.beta == 0 ? 0 : static_cast<Real>(p.beta) * c[at]);
      }
      spoil(c, p.m * p.n);
    };
  };
}

TEST(Verification, HonestProductsPassAndAnySingleWrongElementFails) {
  gemm::Draws draws(5);
  for (int i = 0; i < 300; ++i) {
    gemm::Problem problem = draws.problem(40);
    if (i % 10 == 0)
      problem = {problem.type, draws.between(1, 2), 1,
                 draws.between(1, i == 0 ? gemm::max_dimension : 100000)};
    SCOPED_TRACE(gemm::text_of(problem));
    with_host_type(problem.type, [&](auto zero) {
      using Real = decltype(zero);
      EXPECT_EQ(gemm::verify(host_cpu(), plain_loops<Real>([](Real*, std::int64_t) {}), problem),
                std::nullopt);
      const auto error = static_cast<Real>(1 << draws.between(0, 22));
      const auto spoil = [&](Real* c, std::int64_t count) { c[draws.between(0, count - 1)] += error; };
      EXPECT_NE(gemm::verify(host_cpu(), plain_loops<Real>(spoil), problem), std::nullopt);
    });
  }
}

TEST(Timing, TheHostsClockTakesOverFromATimerThatItContradicts) {
  const auto timer = [](std::optional<double> device_seconds) {
    const std::vector<Reading> readings(3, Reading{0.010, device_seconds});
    return trusted_timer(readings);
  };
  EXPECT_EQ(timer(0.00995), Timer::device);
  EXPECT_EQ(timer(0.009), Timer::host);
  EXPECT_EQ(timer(0.011), Timer::host);
  EXPECT_EQ(timer(0), Timer::host);
  EXPECT_EQ(timer(std::nullopt), Timer::host);

  AlteredDevice device(opencl_cpu());
  device.timer_scale = 1.0 / 42;
  const auto rows =
      run_suite("gemm", device, {.types = {"float"}, .quick = true, .gemm = {.shapes = {{256, 256, 256}}}});
  EXPECT_EQ(rows.at(0).measurement.value().timer, Timer::host);
}

TEST(Timing, SubjectsAlternateAndGetTheLeastNumberOfSamples) {
  std::string turns;
  const auto subject = [&](char name) {
    return Subject{&host_cpu(), [] {}, [&turns, name] { turns += name; }};
  };
  const auto timings =
      sample(std::array{subject('a'), subject('b')}, {.min_samples = 3, .budget_seconds = 0});
  EXPECT_EQ(turns, "abababab");  // The first two are the warm-up.
  EXPECT_EQ(timings.at(1).samples.size(), 3);
}

TEST(Timing, MedianAndSpreadIgnoreAnOutlier) {
  const Timing timing{{1.0, 1.1, 50.0, 0.9, 1.0}};
  EXPECT_DOUBLE_EQ(timing.median(), 1.0);
  EXPECT_NEAR(timing.spread(), 0.1, 1e-12);
  const Row row = with_flop_rate({.type = "float"}, timing, 5e9, {.peak_gflops = {{"float", 20}}});
  EXPECT_DOUBLE_EQ(row.measurement.value().value, 5);
  EXPECT_DOUBLE_EQ(row.measurement.value().peak_percent.value(), 25);
}

}  // namespace
}  // namespace flopsmith
