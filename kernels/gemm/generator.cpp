#include "kernels/gemm/generator.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "kernels/gemm/mma.hpp"
#include "kernels/gemm/packed.hpp"
#include "kernels/gemm/tiled.hpp"
#include "kernels/gemm/wgmma.hpp"

namespace flopsmith::gemm {
namespace {

std::optional<std::string> reject_values(const Config& config) {
  if (find_family(config.family) == nullptr)
    return fmt::format("there is no kernel family '{}'", config.family);
  const Family& family = *find_family(config.family);
  const Values& values = config.values;
  for (const auto& [name, value] : values) {
    const auto parameter = std::ranges::find(family.parameters, name, &Parameter::name);
    if (parameter == family.parameters.end()) {
      return fmt::format("the {} family has no parameter '{}'", family.name, name);
    }
    if (!std::ranges::binary_search(parameter->values, value)) {
      return fmt::format("{} is {}, but must be one of {}", name, value, fmt::join(parameter->values, ", "));
    }
  }
  for (const auto& parameter : family.parameters) {
    if (!values.contains(parameter.name)) return fmt::format("{} is missing", parameter.name);
  }
  return std::nullopt;
}

}  // namespace

const Family* find_family(std::string_view name) {
  static const std::vector<Family> families{tiled_family(), packed_family(), mma_family(), wgmma_family()};
  const auto found = std::ranges::find(families, name, &Family::name);
  return found == families.end() ? nullptr : &*found;
}

std::optional<std::string> reject(const Config& config, Scalar type, const Target& target) {
  if (auto reason = reject_values(config)) return reason;
  const Family* family = find_family(config.family);
  if (is_narrow(type) && !family->on_matrix_units) {
    return fmt::format("the {} family runs on the FMA units, and {} needs matrix units", family->name,
                       name_of(type));
  }
  return family->reject(config.values, type, target);
}

void check(const Config& config, Scalar type, const Target& target) {
  if (const auto reason = reject(config, type, target)) throw Rejection(*reason);
}

void check_values(const Config& config) {
  if (const auto reason = reject_values(config)) throw Rejection(*reason);
}

double cost(const Config& config, const Problem& problem, const Target& target) {
  return find_family(config.family)->cost(config.values, problem, target);
}

Plan plan(const Config& config, const Problem& problem, const Target& target, std::string_view name) {
  check(config, problem.type, target);
  return find_family(config.family)->plan(config.values, problem, target, name);
}

std::string describe(const Config& config) {
  std::string text = config.family;
  for (const auto& parameter : find_family(config.family)->parameters) {
    text += fmt::format(" {}={}", parameter.name, config.values.find(parameter.name)->second);
  }
  return text;
}

Config parse_config(const std::string& text) {
  Config config;
  std::istringstream words(text);
  words >> config.family;
  for (std::string word; words >> word;) {
    const std::size_t equals = word.find('=');
    const char* const end = word.data() + word.size();
    int value = 0;
    const auto [stop, error] = std::from_chars(word.data() + (equals + 1), end, value);
    if (equals == std::string::npos || error != std::errc() || stop != end) {
      throw Rejection(fmt::format("'{}' is not of the form name=number", word));
    }
    if (!config.values.emplace(word.substr(0, equals), value).second) {
      throw Rejection(fmt::format("{} is given twice", word.substr(0, equals)));
    }
  }
  return config;
}

}  // namespace flopsmith::gemm
