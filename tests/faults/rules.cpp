#include "tests/faults/rules.hpp"

#include <algorithm>
#include <atomic>
#include <charconv>
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <vector>

#include "tests/faults/effects.hpp"

namespace flopsmith::faults {
namespace {

using Words = std::initializer_list<std::string_view>;

void require_among(const std::string& word, Words known) {
  if (std::ranges::count(known, word) > 0) return;
  std::cerr << "FLOPSMITH_FAULTS: '" << word << "' means nothing here\n";
  std::_Exit(EXIT_FAILURE);
}

Rule parse_rule(const std::string& text) {
  std::istringstream words(text);
  Rule rule;
  words >> rule.action;
  require_among(rule.action, {"crash", "hang", "fail", "no-memory", "drop", "drop-groups", "spoil", "slow",
                              "timer", "steady-timer", "weak", "kernel-limit", "locale"});
  for (std::string key; std::getline(words >> std::ws, key, '=');) {
    require_among(
        key, {"in", "of", "queued", "nth", "from", "every", "times", "by", "ms", "items", "name", "vendor"});
    words >> std::quoted(rule.options[key]);
  }
  require_among(rule.text("in", "launch"),
                {"enumerate", "open", "allocate", "build", "launch", "write", "read", "copy"});
  return rule;
}

const std::vector<Rule>& rules() {
  static const std::vector<Rule> all = [] {
    const char* spec = std::getenv("FLOPSMITH_FAULTS");
    std::istringstream parts(spec != nullptr ? spec : "");
    std::vector<Rule> parsed;
    for (std::string part; std::getline(parts >> std::ws, part, ';');) parsed.push_back(parse_rule(part));
    return parsed;
  }();
  return all;
}

/// Workers are restarted, so the counts live in a file beside the log. With no log they are this process's.
std::int64_t count_match(std::size_t rule) {
  static auto* const counts = [] {
    const std::size_t bytes = rules().size() * sizeof(std::int64_t);
    const char* path = std::getenv("FLOPSMITH_FAULT_LOG");
    const int file = path != nullptr
                         ? open((path + std::string(".counts")).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)
                         : -1;
    const bool shared = ftruncate(file, static_cast<off_t>(bytes)) == 0;
    return static_cast<std::int64_t*>(
        mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | (shared ? 0 : MAP_ANONYMOUS), file, 0));
  }();
  return ++std::atomic_ref(counts[rule]);
}

bool is_due(const Rule& rule, std::int64_t match) {
  const auto since = match - static_cast<std::int64_t>(rule.number("nth", rule.number("from", 1)));
  const auto every = static_cast<std::int64_t>(rule.number("every", 1));
  const auto times = static_cast<std::int64_t>(rule.number("times", rule.options.contains("nth") ? 1 : 1e18));
  return since >= 0 && since % every == 0 && since / every < times;
}

}  // namespace

std::string Rule::text(const std::string& key, const std::string& otherwise) const {
  return options.contains(key) ? options.at(key) : otherwise;
}

double Rule::number(const std::string& key, double otherwise) const {
  const std::string digits = text(key, "");
  std::from_chars(digits.data(), digits.data() + digits.size(), otherwise);
  return otherwise;
}

const Rule* rule_for(std::string_view action) {
  const auto found = std::ranges::find(rules(), action, &Rule::action);
  return found != rules().end() ? &*found : nullptr;
}

const Rule* fires(std::string_view action, const Call& call) {
  const Rule* due = nullptr;
  for (std::size_t index = 0; index < rules().size(); ++index) {
    const Rule& rule = rules()[index];
    const bool has_own_site = action == "spoil" || action == "no-memory";
    if (rule.action != action || (!has_own_site && rule.text("in", "launch") != call.site)) continue;
    if (call.subject.find(rule.text("of", "")) == std::string::npos) continue;
    if (call.queued >= rule.number("queued", 0) && is_due(rule, count_match(index))) due = &rule;
  }
  if (due != nullptr) {
    log(due->action, std::string(call.site) + ' ' + call.subject.substr(0, call.subject.find('\n')));
  }
  return due;
}

}  // namespace flopsmith::faults
