#include "app/model/command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "results/shape.hpp"
#include "results/table.hpp"
#include "results/text.hpp"

namespace flopsmith::app {
namespace {

class Words {
 public:
  void flag(const char* option, bool given) {
    if (given) all.emplace_back(option);
  }
  template <class T>
  void unless(const char* option, const T& value, const T& usual = {}) {
    if (value != usual) all.insert(all.end(), {option, fmt::to_string(value)});
  }
  template <class T>
  void given(const char* option, const std::optional<T>& value) {
    if (value) all.insert(all.end(), {option, fmt::to_string(*value)});
  }
  template <class T>
  void list(const char* option, const std::vector<T>& values) {
    unless(option, fmt::format("{}", fmt::join(values, ",")));
  }
  void each(const char* option, const std::vector<std::string>& values) {
    for (const std::string& value : values) all.insert(all.end(), {option, value});
  }

  std::vector<std::string> all;
};

void add_kernel(Words& words, const KernelSettings& kernel) {
  words.all.push_back(kernel.file);
  words.unless("--entry", kernel.entry);
  words.each("--arg", kernel.arguments);
  words.each("-D", kernel.defines);
  words.unless("--global", kernel.global_size);
  words.unless("--local", kernel.local_size);
  words.unless("--flops", kernel.flops);
  words.unless("--bytes", kernel.bytes);
  words.unless("--reference", kernel.reference);
  words.given("--tolerance", kernel.tolerance);
}

void add_suite_options(Words& words, const Settings& settings) {
  const auto runs = [&](const char* suite) { return std::ranges::count(settings.suites, suite) > 0; };
  if (runs("peak")) {
    words.list("--width", settings.peak.widths);
    words.given("--blocks", settings.peak.blocks);
    words.given("--iterations", settings.peak.iterations);
  }
  if (runs("peak") || runs("ilp"))
    words.list("--chains", runs("peak") ? settings.peak.chains : settings.ilp.chains);
  if (runs("peak") || settings.suites == std::vector<std::string>{"sat"}) {
    words.given("--block-size", runs("peak") ? settings.peak.block_size : settings.sat.block_size);
  }
  if (runs("ilp")) words.list("--threads", settings.ilp.threads);
  if (runs("sat")) words.given("--size", settings.sat.size);
  if (runs("gemm") || runs("tune")) {
    for (const Shape& shape : settings.gemm.shapes) words.unless("--shape", to_string(shape));
    words.list("--trans", settings.gemm.transposes);
    words.each("--profile", settings.gemm.profiles);
  }
  if (runs("gemm")) {
    words.unless("--alpha", settings.gemm.alpha, GemmSettings{}.alpha);
    words.unless("--beta", settings.gemm.beta);
    words.list("--vs", settings.gemm.peers);
    words.flag("--sweep", settings.gemm.sweep);
  }
  if (runs("tune")) {
    words.given("--budget", std::optional(settings.tune.budget_seconds));
    words.flag("--all-classes", settings.tune.all_classes);
  }
  if (runs("peak") || runs("gemm") || runs("tensor")) words.given("--sustain", settings.sustain_seconds);
}

/// The settings may be from a stranger's file, and the line goes into a shell.
std::string quoted(const std::string& word) {
  const auto plain = [](char c) {
    return std::isalnum(c, std::locale::classic()) ||
           std::string_view("-_.,/:=+").find(c) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return word;
  return '\'' + boost::replace_all_copy(printable(word), "'", R"('\'')") + '\'';
}

}  // namespace

std::vector<std::string> arguments_for(const Settings& settings) {
  Words words;
  if (!settings.standard) {
    words.all.push_back(settings.suites.size() == 1 ? settings.suites.front() : "all");
    if (settings.suites.size() > 1) words.list("--suite", settings.suites);
  }
  if (!settings.kernel.file.empty()) add_kernel(words, settings.kernel);
  words.each("--device", settings.devices);
  if (settings.runtime) words.unless("--runtime", name_of(*settings.runtime));
  words.list("--type", settings.types);
  words.flag("--quick", settings.quick);
  words.unless("--timeout", settings.timeout_seconds, Settings{}.timeout_seconds);
  add_suite_options(words, settings);
  return words.all;
}

std::string command_for(const Settings& settings) {
  std::string line = "bench";
  for (const std::string& word : arguments_for(settings)) line += ' ' + quoted(word);
  return line;
}

std::string forum_summary(const std::vector<RunPointer>& runs) {
  std::string text;
  for (const RunPointer& run : runs) {
    const std::string body = fmt::format("{}\n$ {}\n", to_summary(*run), command_for(run->settings));
    // A device's name must not close the block.
    text += "```\n" + boost::replace_all_copy(body, "```", "'''") + "```\n";
  }
  return text;
}

}  // namespace flopsmith::app
