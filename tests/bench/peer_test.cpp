#include "bench/peers/peer.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "bench/peers/support.hpp"
#include "tests/bench/devices.hpp"

namespace flopsmith {
namespace {

using gemm::Problem;
using testing::HasSubstr;

/// Small integers, so that every order of summing gives the same result.
template <class Real>
std::vector<Real> random_matrix(std::int64_t elements, std::mt19937& random) {
  std::vector<Real> values(static_cast<std::size_t>(elements));
  std::ranges::generate(values, [&] { return static_cast<Real>(random() % 9) - 4; });
  return values;
}

template <class Real>
std::vector<Real> plain_product(const Problem& p, const Real* a, const Real* b, const Real* c) {
  std::vector<Real> result;
  for (std::int64_t j = 0; j < p.n; ++j) {
    for (std::int64_t i = 0; i < p.m; ++i) {
      double sum = 0;
      for (std::int64_t l = 0; l < p.k; ++l) {
        sum += a[p.transpose_a ? l + i * p.k : i + l * p.m] * b[p.transpose_b ? j + l * p.n : l + j * p.k];
      }
      result.push_back(static_cast<Real>(p.alpha * sum + (p.beta == 0 ? 0 : p.beta * c[i + j * p.m])));
    }
  }
  return result;
}

void expect_right_product(Peer& peer, Device& device, const Problem& p) {
  SCOPED_TRACE(testing::Message() << peer.version() << " on " << device.info().name << ": " << name_of(p.type)
                                  << " " << p.m << "x" << p.n << "x" << p.k << " " << p.transpose_a
                                  << p.transpose_b);
  with_host_type(p.type, [&]<class Real>(Real) {
    std::mt19937 random(1);
    const auto a = random_matrix<Real>(p.m * p.k, random);
    const auto b = random_matrix<Real>(p.k * p.n, random);
    auto c = random_matrix<Real>(p.m * p.n, random);
    if (p.beta == 0) std::ranges::fill(c, NAN);
    const std::array buffers{upload(device, a), upload(device, b), upload(device, c)};
    device.time(peer.bind(p, *buffers[0], *buffers[1], *buffers[2]));
    EXPECT_TRUE(download<Real>(*buffers[2], c.size()) == plain_product(p, a.data(), b.data(), c.data()));
  });
}

const PeerEntry& peer_named(std::string_view name) {
  return *std::ranges::find(known_peers(), name, &PeerEntry::name);
}

void expect_right_products(const PeerEntry& entry, Device& device, std::int64_t size) try {
  const auto peer = entry.open(device);
  EXPECT_THAT(peer->version(), testing::ContainsRegex("^[A-Za-z]+ [0-9]+\\.[0-9]+"));
  for (const Scalar type : {Scalar::float32, Scalar::float64}) {
    if (type == Scalar::float64 && !device.info().has_double) continue;
    for (const bool transpose_a : {false, true}) {
      for (const bool transpose_b : {false, true}) {
        expect_right_product(*peer, device, {type, 67, 35, 45, transpose_a, transpose_b, 2, -0.5});
      }
    }
    expect_right_product(*peer, device, {type, size + 1, size - 1, size + 3});
  }
} catch (const PeerMissing& missing) {
  GTEST_SKIP() << missing.what();
}

class PeerOnCpu : public testing::TestWithParam<const char*> {};
class PeerOnGpu : public PeerOnCpu {};

std::string peer_name(const testing::TestParamInfo<const char*>& test) { return test.param; }
INSTANTIATE_TEST_SUITE_P(Each, PeerOnCpu, testing::Values("clblast", "openblas", "viennacl"), peer_name);
INSTANTIATE_TEST_SUITE_P(Each, PeerOnGpu, testing::Values("cublas", "clblast", "viennacl"), peer_name);

TEST_P(PeerOnCpu, MatchesAPlainProduct) {
  const PeerEntry& entry = peer_named(GetParam());
  expect_right_products(entry, entry.runtime == Runtime::host ? host_cpu() : opencl_cpu(), 130);
}

TEST_P(PeerOnGpu, MatchesAPlainProduct) {
  const PeerEntry& entry = peer_named(GetParam());
  if (gpus_of(entry.runtime).empty()) GTEST_SKIP() << "no GPU on " << name_of(entry.runtime);
  // Large enough for CLBlast to pad into its temporary buffer.
  for (Device* device : gpus_of(entry.runtime)) expect_right_products(entry, *device, 900);
}

TEST(Peers, NameTheVariablesThatChangeThem) {
  setenv("FLOPSMITH_PEER_B", "2", 1);
  setenv("FLOPSMITH_PEER_A", "1", 1);
  EXPECT_EQ(variables_in_force({"FLOPSMITH_PEER_"}), ", FLOPSMITH_PEER_A=1, FLOPSMITH_PEER_B=2");
  EXPECT_EQ(variables_in_force({"FLOPSMITH_PEER_="}), "");
}

TEST(Peers, RefuseASideThatBlasCannotTake) {
  EXPECT_THAT([] { return BlasSizes({.k = std::int64_t{1} << 31}); },
              testing::ThrowsMessage<DeviceError>(HasSubstr("2147483647")));
}

}  // namespace
}  // namespace flopsmith
