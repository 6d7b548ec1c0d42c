#include "bench/profiles/profile.hpp"
#include "bench/sharing/git.hpp"
#include "results/sharing/layout.hpp"
#include "tests/bench/cli_fixture.hpp"
#include "tests/results/generated_runs.hpp"
#include "tests/results/sample_run.hpp"

namespace flopsmith {
namespace {

namespace fs = std::filesystem;
using testing::_;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// A user with no git configuration, two result files, and repositories in the test's folder.
class Submit : public testing::Test {
 protected:
  Submit() {
    for (const unsigned seed : {0U, 1U}) {
      auto run = samples::generated_run(seed);
      run.inventory.devices[0].uuid = "secret";
      write_run(folder / (seed == 0 ? "one.json" : "two.json"), run);
    }
  }

  [[nodiscard]] Finish bench(const std::string& arguments, const std::string& variables = "") const {
    const std::string alone =
        "-u GIT_AUTHOR_NAME -u GIT_AUTHOR_EMAIL -u GIT_COMMITTER_NAME -u GIT_COMMITTER_EMAIL "
        R"(GIT_CONFIG_NOSYSTEM=1 GIT_CONFIG_GLOBAL="$1/gitconfig" XDG_DATA_HOME="$1/data" )";
    return BenchProcess(folder, arguments, alone + variables).finish();
  }

  /// The maintainer's.
  std::string git(const std::string& repository,
                  std::vector<std::string> words) const {  // NOLINT(*-nodiscard)
    words.insert(words.begin(),
                 {"-c", "user.name=M", "-c", "user.email=m@example.org", "-c", "commit.gpgSign=false"});
    return sharing::git(folder / repository, words);
  }

  void start(const std::string& repository, const std::string& first_file) const {
    create_directories((folder / repository / first_file).parent_path());
    replace_file(folder / repository / first_file, "text\n");
    git(repository, {"init", "--initial-branch=trunk"});
    git(repository, {"add", "."});
    git(repository, {"commit", "-m", "Start"});
  }

  static std::string branch_of(unsigned seed) {
    const auto run = samples::generated_run(seed);
    return "submission-" + sharing::model_key(run.inventory.devices[0]) + '-' + sharing::fingerprint(run);
  }

  const fs::path folder = samples::scratch_folder();
  const fs::path place = sharing::place_of(samples::generated_run(0));
  const fs::path saved = folder / "data/flopsmith/submissions" / place;
};

TEST_F(Submit, TwoPeopleSubmitToAnEmptyRepositoryAndBothAreMerged) {
  git(".", {"init", "--bare", "hub.git"});
  const Finish first = bench("submit one.json --to hub.git --yes");
  EXPECT_THAT(first, finished(0, AllOf(HasSubstr(branch_of(0)), HasSubstr("pull request")),
                              HasSubstr("Anonymous <")));
  EXPECT_THAT(first.out, HasSubstr(git("hub.git", {"show", branch_of(0) + ':' + place.string()})));
  EXPECT_THAT(git("hub.git", {"log", "--all", "--patch", "--format=full"}), Not(HasSubstr("secret")));
  replace_file(folder / "gitconfig", "[user]\nname = Ann B\nemail = ann@example.org\n");
  EXPECT_THAT(bench(R"(submit two.json --yes --to "file://$1/hub.git")"),
              finished(0, _, HasSubstr("Ann B <ann@example.org>")));
  EXPECT_EQ(git("hub.git", {"log", "-1", "--format=%an %ce", branch_of(1)}), "Ann B ann@example.org");

  git(".", {"clone", "hub.git", "work"});
  git("work", {"checkout", "-B", "main", "origin/" + branch_of(0)});
  git("work", {"merge", "--no-edit", "origin/" + branch_of(1)});
  EXPECT_THAT(bench("dataset check work"), finished(0, HasSubstr("Runs: 2."), ""));
}

TEST_F(Submit, SubmittingAgainAddsNothingBeforeOrAfterTheMerge) {
  start("data set", "README.md");
  ASSERT_EQ(bench("submit one.json --to 'data set' --yes").code, 0);
  const std::string branches = git("data set", {"for-each-ref"});
  EXPECT_THAT(bench("submit one.json --to 'data set' --yes"),
              finished(0, HasSubstr("already on the branch"), _));
  EXPECT_EQ(git("data set", {"for-each-ref"}), branches);

  git("data set", {"merge", branch_of(0)});
  git("data set", {"branch", "-d", branch_of(0)});
  EXPECT_THAT(bench("submit 'data set/" + place.string() + "' --to 'data set' --yes"),
              finished(0, HasSubstr("already in"), _));
  EXPECT_EQ(git("data set", {"branch"}), "* trunk");
}

TEST_F(Submit, AForkGetsItInItsDatasetAndKeepsItsWorkingTree) {
  start("-fork", "results/dataset/README.md");
  replace_file(folder / "-fork/staged", "1");
  git("-fork", {"add", "staged"});
  replace_file(folder / "-fork/results/dataset/README.md", "edited");
  const std::string status = git("-fork", {"status", "--short", "--branch"});
  EXPECT_EQ(bench("submit one.json --to=-fork --yes", R"(GIT_INDEX_FILE="$1/-fork/.git/index")").code, 0);
  EXPECT_EQ(bench("submit two.json --to ./-fork/results/dataset/ --yes").code, 0);
  EXPECT_EQ(git("-fork", {"status", "--short", "--branch"}), status);
  EXPECT_EQ(git("-fork", {"diff", "--name-status", "trunk", branch_of(0)}),
            "A\tresults/dataset/" + place.string());
}

TEST_F(Submit, TunedKernelsTravelWithTheRunsDevices) {
  Profile tuned = read_profile(FLOPSMITH_SOURCE_DIR "/tests/stored/profile-v1.json");
  create_directories(folder / "data/flopsmith/profiles");
  tuned.note = "secret";
  write_profile(folder / "data/flopsmith/profiles" / (tuned.name + ".json"), tuned);
  EXPECT_THAT(bench("submit two.json --dry-run"), finished(0, Not(HasSubstr("profiles/")), _));
  EXPECT_THAT(bench("submit one.json --dry-run"),
              finished(0, AllOf(HasSubstr("wgmma tile_m"), Not(HasSubstr("secret"))), _));
  EXPECT_FALSE(exists(saved));
  EXPECT_THAT(bench("submit one.json"), finished(0, AllOf(HasSubstr(saved.string()), HasSubstr("--to")), _));
  EXPECT_THAT(bench("dataset check data/flopsmith/submissions"),
              finished(0, HasSubstr("Runs: 1. Profiles: 1."), ""));
}

TEST_F(Submit, ItAsksFirst) {
  git(".", {"init", "--bare", "hub.git"});
  EXPECT_THAT(bench("submit one.json --to hub.git </dev/null"), finished(2, _, HasSubstr("Add --yes")));
  const Descriptor keyboard(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
  ASSERT_EQ(unlockpt(keyboard.number()), 0);
  const std::string terminal = ptsname(keyboard.number());
  const Descriptor held_open(open(terminal.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC));
  ASSERT_EQ(write(keyboard.number(), "\n Y\n", 4), 4);
  EXPECT_THAT(bench("submit one.json --to hub.git <" + terminal),
              finished(0, HasSubstr("Nothing was shared"), HasSubstr("[y/N]")));
  EXPECT_EQ(git("hub.git", {"branch"}), "");
  EXPECT_THAT(bench("submit one.json --to hub.git <" + terminal), finished(0, HasSubstr("Pushed"), _));
}

TEST_F(Submit, AFailureKeepsTheCleanedFile) {
  git(".", {"init", "--bare", "hub.git"});
  git("hub.git", {"config", "receive.hideRefs", "refs/heads"});
  for (const auto& [to, cause] : {std::pair{"hub.git", "the push failed"},
                                  {"absent", "neither a folder nor a git URL"},
                                  {"data", "git failed"}}) {
    EXPECT_THAT(bench(std::string("submit one.json --yes --to ") + to),
                finished(2, _, AllOf(HasSubstr(cause), HasSubstr(saved.string()))));
    EXPECT_TRUE(remove(saved));
  }
  EXPECT_THAT(bench("submit one.json --yes --to hub.git", "PATH=/absent"),
              finished(2, _, HasSubstr("cannot run git")));
}

TEST_F(Submit, BadInputIsRefused) {
  auto run = samples::generated_run(0);
  run.rows[0].measurement.value().value *= 10;
  write_run(folder / "one.json", run);
  EXPECT_THAT(bench("submit one.json"), refused("physically impossible"));
  EXPECT_THAT(bench("dataset check ."), finished(1, HasSubstr("one.json: it has no place"), ""));
  EXPECT_THAT(bench("dataset check absent"), refused("No such file"));
  EXPECT_THAT(bench("dataset"), refused("must be followed by"));
}

TEST(GitAddress, APasswordIsNeverShown) {
  EXPECT_EQ(sharing::shown_address("https://ann:token@example.org/a@b.git"), "https://example.org/a@b.git");
  EXPECT_EQ(sharing::shown_address("git@example.org:ann/data.git"), "git@example.org:ann/data.git");
}

}  // namespace
}  // namespace flopsmith
