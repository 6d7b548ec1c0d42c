#include <gmock/gmock.h>

#include <boost/algorithm/string/replace.hpp>

#include "bench/sharing/checks.hpp"
#include "bench/sharing/cleaned_rows.hpp"
#include "bench/sharing/cleaning.hpp"
#include "bench/sharing/public_text.hpp"
#include "bench/sharing/submission.hpp"
#include "bench/suites/suite.hpp"
#include "results/error.hpp"
#include "results/files.hpp"
#include "results/json.hpp"
#include "results/sharing/layout.hpp"
#include "results/sharing/many_runs.hpp"
#include "tests/results/generated_runs.hpp"
#include "tests/results/sample_run.hpp"

namespace flopsmith::sharing {
namespace {

namespace fs = std::filesystem;
using namespace samples;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using Lines = std::vector<std::string>;

Lines problems_in(const fs::path& folder) {
  Lines lines;
  check_dataset(folder, [&](const std::string& line) { lines.push_back(line); });
  return lines;
}

void put(const fs::path& path, const std::string& text) {
  create_directories(path.parent_path());
  replace_file(path, text);
}

TEST(Layout, OneModelHasOneKeyUnderEveryRuntime) {
  auto devices = full_run().inventory.devices;
  EXPECT_EQ(model_key(devices[gpu_cuda]), "h100-80gb-hbm3");
  EXPECT_EQ(model_key(devices[gpu_opencl]), "h100-80gb-hbm3");
  EXPECT_EQ(model_key(devices[cpu_host]), "epyc-zen3-2-core");
  devices[cpu_host].cpu = CpuInfo{"../Zen 4", 8};
  EXPECT_EQ(model_key(devices[cpu_host]), "epyc-zen-4-8-core");
}

// Every dataset's file names rest on it.
TEST(Layout, TheFingerprintNeverChanges) {
  EXPECT_EQ(place_of(read_run(FLOPSMITH_SOURCE_DIR "/tests/stored/result-v1.json")),
            "runs/h100-80gb-hbm3/2027-01-02-53318c0814575b03.json");
}

TEST(ManyRuns, EachFileArrivesInOrderWithItsRunOrItsError) {
  auto paths = generate_dataset(scratch_folder(), 9);
  replace_file(paths[4], "{");
  Lines seen;
  read_runs(paths, {.in_order = [&](const RunFile& file) {
              seen.push_back(file.run ? file.run->started : file.error);
            }});
  ASSERT_EQ(seen.size(), 9U);
  for (unsigned i = 0; i < 9; ++i)
    EXPECT_THAT(seen[i], HasSubstr(i == 4 ? "truncated" : generated_run(i).started));

  const auto stop = [](const RunFile& file) {
    if (file.index == 2) throw InputError("enough");
  };
  EXPECT_EQ(error_of([&] { read_runs(paths, {stop, stop}); }), "enough");
  EXPECT_EQ(error_of([&] { read_runs(paths, {.in_order = stop}); }), "enough");
}

TEST(Cleaning, NoTextThatTheUserOrALogWroteIsShared) {
  auto run = full_run();
  run.system = "Linux 6.1.0-secret x86_64";
  run.settings.devices = run.settings.gemm.profiles = run.settings.gemm.peers =
      run.settings.types = {"secret"};
  run.settings.suites = {"peak", "kernel", "secret"};
  run.settings.kernel.file = run.settings.kernel.entry = "secret";
  run.inventory.missing = {{Runtime::cuda, "secret", "secret"}};
  run.cautions = {{0, "secret"}};
  run.findings = {{"secret", 0, "secret", "secret"}};
  run.rows.back().name = "secret";
  run.rows.push_back(requested_row(gpu_cuda, "my secret", 100));
  run.rows.push_back(requested_row(gpu_cuda, "device-secret", 100));
  for (DeviceInfo& device : run.inventory.devices) {
    device.locator = device.uuid = device.pci_address = "secret";
    device.driver += " (/home/secret/lib)";
    device.peak_gflops["secret"] = 1;
  }
  for (Row& row : run.rows) {
    row.reason = row.details["log"] = row.details["blocks"] = "secret";
    if (row.gemm && row.gemm->profile) row.gemm->profile->reason = "secret";
  }
  const auto shared = cleaned(run);
  EXPECT_THAT(compact_text(shared), Not(HasSubstr("secret")));
  EXPECT_EQ(shared.system, "Linux 6.1 x86_64");
  EXPECT_EQ(shared.rows.size(), run.rows.size() - 1);
  EXPECT_EQ(shared.rows.back().name, "float 4096x4096x4096 NN profile=own-2");
  EXPECT_EQ(shared.rows[12].name, "float 4096x4096x4096 NN profile=fermi");
  EXPECT_TRUE(shared.rows[0].measurement == run.rows[0].measurement);
  EXPECT_EQ(shared.cautions.size(), 1U);
  EXPECT_TRUE(cleaned(shared) == shared);
}

TEST(Cleaning, ADriversWordsStayUnlessTheyLookPrivate) {
  for (const char* text :
       {"Radeon RX 470/480/570", "Intel(R) Core(TM) i7 CPU @ 2.80GHz", "3614.0 (HSA1.1,LC)",
        "Advanced Micro Devices, Inc. [AMD/ATI]", "RX 6700 XT / 6800M", "<b>=1+1"}) {
    EXPECT_EQ(public_name(text), text);
  }
  EXPECT_EQ(public_text("a ~/b c=/d ann@host C:\\e https://f 0000:17:00.0 GPU-cd2f305a-3a33-2140-36ee\n z"),
            "a z");
  EXPECT_EQ(public_name("AMD Radeon RX 580 (polaris10, LLVM 15.0.6, DRM 3.49, 6.1.0-ann)"),
            "AMD Radeon RX 580 (polaris10, LLVM 15.0.6, DRM 3.49)");
}

TEST(Cleaning, EverySuiteThatRunsOurOwnKernelsIsShared) {
  for (const Suite& suite : known_suites()) {
    EXPECT_EQ(is_shared_suite(suite.name), suite.name != "kernel") << suite.name;
  }
}

TEST(DatasetCheck, OurOwnDatasetPasses) {
  EXPECT_THAT(problems_in(FLOPSMITH_SOURCE_DIR), IsEmpty());
  EXPECT_EQ(list_dataset(FLOPSMITH_SOURCE_DIR).root, FLOPSMITH_SOURCE_DIR "/results/dataset");
}

TEST(DatasetCheck, ARealRunOfTheFirstReleasePasses) {
  auto run = cleaned(read_run(FLOPSMITH_SOURCE_DIR "/tests/stored/result-v1.json"));
  EXPECT_THAT(problems_of(run), IsEmpty());
}

/// Changes the figures as a card that much faster would, so that they still agree with each other.
void speed_up(Row& row, double factor) {
  Measurement& measured = row.measurement.value();
  measured.value *= factor;
  measured.peak_percent.reset();
  for (double& sample : measured.samples) sample /= factor;
}

TEST(DatasetCheck, ABoostedCardPasses) {
  auto run = generated_run(2);
  for (DeviceInfo& device : run.inventory.devices) device.clock_mhz = 1700;
  for (Row& row : run.rows) {
    speed_up(row, 1.18);
    row.measurement.value().load = row.gemm ? Load{} : Load{2520 * 1.18, ClockSource::counted};
  }
  EXPECT_THAT(problems_of(run), IsEmpty());
}

TEST(DatasetCheck, AWrongRunIsNamedWithItsCause) {
  using Edit = std::function<void(flopsmith::Run&, Measurement&)>;
  const std::vector<std::pair<std::string, Edit>> cases{
      {"was not verified", [](auto& run, auto&) { run.rows[0].status = Status::unchecked; }},
      {"no samples", [](auto&, auto& first) { first.samples.clear(); }},
      {"its samples and its work give", [](auto&, auto& first) { first.value *= 1.01; }},
      {"its samples and its work give", [](auto& run, auto&) { run.rows[10].gemm->shape.k /= 2; }},
      {"claims a spread", [](auto&, auto& first) { first.spread_percent = 0; }},
      {"share of the peak", [](auto&, auto& first) { first.peak_percent = 90; }},
      {"unit must be GFLOP/s", [](auto& run, auto&) { run.rows[0].unit = "TFLOP/s"; }},
      {"physically impossible", [](auto& run, auto&) { speed_up(run.rows[0], 1.2); }},
      {"physically impossible", [](auto& run, auto&) { speed_up(run.rows[10], 2); }},
      {"a clock of 5000", [](auto&, auto& first) { first.load.clock_mhz = 5000; }},
      {"a float peak of", [](auto& run, auto&) { run.inventory.devices[0].peak_gflops["float"] *= 2; }},
      {"264 compute units", [](auto& run, auto&) { run.inventory.devices[0].compute_units *= 2; }},
      {"given twice", [](auto& run, auto&) { run.rows.push_back(run.rows[0]); }},
      {"stopped early", [](auto& run, auto&) { run.complete = false; }},
      {"started must be", [](auto& run, auto&) { run.started = "yesterday"; }},
      {"no verified number", [](auto& run, auto&) { run.rows.clear(); }},
      {"see /devices/1/uuid", [](auto& run, auto&) { run.inventory.devices[1].uuid = "1"; }},
      {"see /findings", [](auto& run, auto&) { run.findings.at(0).text += " /home/ann"; }}};
  for (const auto& [cause, edit] : cases) {
    auto run = generated_run(0);
    edit(run, run.rows[0].measurement.value());
    const fs::path dataset = scratch_folder();
    const fs::path path = add_to_dataset(dataset, run);
    EXPECT_THAT(problems_in(dataset),
                Contains(testing::AllOf(testing::StartsWith(path.string()), HasSubstr(cause))));
  }
}

TEST(DatasetCheck, FindsDuplicatesAndWhatIsOutOfPlace) {
  const fs::path dataset = scratch_folder();
  const auto paths = generate_dataset(dataset, 8);
  put(dataset / "README.md", "");
  put(dataset / ".github/workflows/check.yml", "");
  EXPECT_THAT(problems_in(dataset), IsEmpty());

  auto again = generated_run(0);
  again.started = "2028-01-01T00:00:00Z";
  std::ranges::reverse(again.rows);
  write_run(add_to_dataset(dataset, again), again);
  EXPECT_THAT(problems_in(dataset), ElementsAre(HasSubstr("duplicate of " + paths[0].string())));
  remove(dataset / place_of(again));

  const std::string text = read_file(paths[1], 1 << 20);
  put(paths[1], boost::replace_first_copy(text, "\"seconds\"", "\"host\": \"a\", \"seconds\""));
  put(paths[3], "");
  rename(paths[2], dataset / "runs/mine.json");
  put(dataset / "runs/notes.txt", "");
  create_symlink(paths[0], dataset / "runs/z.json");
  EXPECT_THAT(problems_in(dataset), ElementsAre(HasSubstr("host is not a key"), HasSubstr("it is empty"),
                                                HasSubstr("mine.json: it belongs at runs/geforce"),
                                                HasSubstr("notes.txt: it has no place"),
                                                HasSubstr("z.json: it is a symbolic link")));
}

TEST(DatasetCheck, AProfileMustBeCleanAndInItsPlace) {
  const Profile good = read_profile(FLOPSMITH_SOURCE_DIR "/tests/stored/profile-v1.json");
  const auto problems_with = [](const Profile& profile, const std::string& model) {
    const fs::path dataset = scratch_folder();
    const SharedFile file = file_of(profile, model);
    put(dataset / file.place, file.text);
    return problems_in(dataset);
  };
  EXPECT_THAT(problems_with(good, "h100-80gb-hbm3"), IsEmpty());
  EXPECT_THAT(problems_with(good, "a100"), ElementsAre(HasSubstr("not in the folder of its device")));
  Profile bad = good;
  bad.note = "Ann's";
  EXPECT_THAT(problems_with(bad, "h100-80gb-hbm3"),
              ElementsAre(HasSubstr("not as 'bench submit' cleans it")));
  bad.kernels[0].parameters += " code=1";
  EXPECT_THAT(problems_with(bad, "h100-80gb-hbm3"), ElementsAre(HasSubstr("parameters are not valid")));
}

}  // namespace
}  // namespace flopsmith::sharing
