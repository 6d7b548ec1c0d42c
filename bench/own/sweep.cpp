#include "bench/own/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <set>
#include <utility>

#include "bench/own/expression.hpp"
#include "bench/own/signature.hpp"
#include "results/error.hpp"
#include "results/text.hpp"

namespace flopsmith::own {
namespace {

constexpr std::size_t most_combinations = 1024;

[[noreturn]] void refuse(const std::string& word, std::string_view cause) {
  throw InputError(fmt::format("-D {}: {}", shortened(word, 60), cause));
}

std::vector<std::string> values_in(const std::string& word) {
  const std::size_t equals = word.find('=');
  if (equals == std::string::npos) return {"1"};
  if (printable(word) != word || word.find('\\') != std::string::npos) {
    refuse(word, "a value must be one line, with no backslash");
  }
  std::vector<std::string> values;
  std::set<std::string> seen;
  for (const std::string& value : split_outside_parentheses(word.substr(equals + 1), ',')) {
    if (seen.insert(value).second) values.push_back(value);
  }
  if (values.size() > 1) std::erase(values, "");  // After a last comma.
  return values;
}

}  // namespace

Sweep sweep_of(const std::vector<std::string>& defines) {
  Sweep sweep{.combinations = {{}}};
  std::set<std::string> names;
  for (const std::string& word : defines) {
    const std::string name = boost::trim_copy(word.substr(0, word.find('=')));
    if (!is_identifier(name)) refuse(word, "expected NAME, NAME=VALUE or NAME=A,B,C");
    if (!names.insert(name).second)
      refuse(word, fmt::format("{0} is set twice. To sweep it, write -D {0}=A,B", name));
    const std::vector<std::string> values = values_in(word);
    if (const std::size_t count = sweep.combinations.size() * values.size(); count > most_combinations) {
      refuse(word, fmt::format("this makes {} combinations, over the limit of {}", count, most_combinations));
    }
    if (values.size() > 1) sweep.swept.push_back(name);
    for (const Combination& earlier : std::exchange(sweep.combinations, {})) {
      for (const std::string& value : values) {
        Combination& next = sweep.combinations.emplace_back(earlier);
        next.defines += fmt::format("#define {} {}\n", name, value);
        if (values.size() > 1)
          next.label += fmt::format("{}{}={}", next.label.empty() ? "" : " ", name, value);
      }
    }
  }
  return sweep;
}

}  // namespace flopsmith::own
