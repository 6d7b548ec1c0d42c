#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <iostream>

#include "bench/cli/commands.hpp"
#include "bench/sharing/delivery.hpp"
#include "bench/sharing/git.hpp"
#include "bench/worker/stop_signals.hpp"
#include "results/error.hpp"
#include "results/text.hpp"

namespace flopsmith::cli {
namespace {

using sharing::Delivery;
using sharing::Submission;

void show(const Submission& submission) {
  for (const auto& file : submission.files)
    print(fmt::format("==> {} <==\n{}\n", file.place.generic_string(), file.text));
}

void summarize(const Submission& submission) {
  std::vector<std::string> devices;
  for (const DeviceInfo& device : submission.run.inventory.devices) add_once(devices, device.name);
  tell_user(fmt::format("To be shared: the run's figures for {}{}.", fmt::join(devices, " and "),
                        submission.files.size() > 1 ? ", and the parameters of your tuned kernels" : ""));
  tell_user("Host and user names, paths, serial numbers, UUIDs, logs and your own kernels are left out.");
  for (const std::string& note : submission.notes) tell_user(note);
}

std::string kept(const Submission& submission) {
  return fmt::format("The cleaned {} saved as\n  {}\n", submission.files.size() > 1 ? "files are" : "file is",
                     fmt::join(keep(submission), "\n  "));
}

bool agrees() {
  std::cerr << "Share this? [y/N] " << std::flush;
  std::string answer;
  std::getline(std::cin, answer);
  boost::trim(answer, std::locale::classic());
  boost::to_lower(answer, std::locale::classic());
  return answer == "y" || answer == "yes";
}

std::string account_of(const Delivery& delivery, const std::string& repository) {
  if (delivery.outcome == Delivery::Outcome::already_merged) {
    return fmt::format("This run is already in {}, on {}. Nothing was added.\n", repository, delivery.base);
  }
  std::string text = delivery.outcome == Delivery::Outcome::pushed
                         ? fmt::format("Pushed the branch {} to {}.\n", delivery.branch, repository)
                         : fmt::format("This run is already on the branch {} of {}. Nothing was added.\n",
                                       delivery.branch, repository);
  if (!delivery.server_words.empty()) text += delivery.server_words + '\n';
  text += fmt::format("Next, open a pull request from that branch into the dataset's {}.\n",
                      delivery.base.empty() ? "main branch" : "branch " + delivery.base);
  if (!repository.starts_with('/'))
    return text + "The repository's web page offers one for a branch that was just pushed.\n";
  return text +
         fmt::format(
             "If the dataset is your own, run this in a clone of it:\n  git pull --no-rebase origin {0}\n"
             "or this in the folder itself, if it has a working tree:\n  git merge {0}\n",
             delivery.branch);
}

void announce(const std::string& repository, const sharing::Author& author) {
  tell_user(fmt::format("It goes to a new branch of {}. The commit will carry your git identity, {} <{}>.",
                        sharing::shown_address(repository), author.name, author.email));
}

ExitCode send(const Submission& submission, const std::string& destination, bool agreed) {
  const std::string repository = sharing::repository_at(destination);
  const std::string shown = sharing::shown_address(repository);
  const sharing::Author author = sharing::commit_author();
  announce(repository, author);
  if (!agreed && isatty(STDIN_FILENO) == 0) {
    throw InputError("nothing was shared, because there is no terminal to ask on. Add --yes to agree");
  }
  if (!agreed && !agrees()) {
    print("Nothing was shared.\n");
    return ExitCode::ok;
  }
  const StopSignals signals;  // Ctrl-C then ends only git, and the temporary clone is removed.
  try {
    print(printable_lines(account_of(deliver(submission, repository, author), shown)));
  } catch (const InputError&) {
    StopSignals::throw_if_stopped();
    throw;
  }
  return ExitCode::ok;
}

ExitCode submit(const Arguments& arguments) {
  const Submission submission = sharing::prepare_submission(arguments.at("FILE").text());
  const bool dry = arguments.contains("--dry-run");
  if (dry || arguments.contains("--to")) show(submission);
  summarize(submission);
  if (dry && arguments.contains("--to"))
    announce(sharing::repository_at(arguments.at("--to").text()), sharing::commit_author());
  if (dry) return ExitCode::ok;
  if (!arguments.contains("--to")) {
    print(printable_lines(kept(submission)) +
          "Nothing was sent. Fork Flopsmith's repository, or any other dataset, and add --to with your "
          "fork's git URL.\n"
          "Or attach what was saved to an issue of that repository.\n");
    return ExitCode::ok;
  }
  try {
    return send(submission, arguments.at("--to").text(), arguments.contains("--yes"));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}\n{}Submit that, or the same result file, to try again.", error.what(),
                                 kept(submission)));
  }
}

}  // namespace

Command submit_command() {
  return {"submit",
          "Share a run: clean it, and push it to a new branch of a dataset",
          {{"FILE", Takes::value, "", "A result file"},
           {"--to", Takes::value, "URL|DIR",
            "The git repository, usually your fork; without it, the file is only saved"},
           {"--yes", Takes::nothing, "", "Do not ask"},
           {"--dry-run", Takes::nothing, "", "Only print exactly what would be shared"}},
          submit};
}

}  // namespace flopsmith::cli
