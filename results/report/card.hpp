#pragma once

#include <compare>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "results/run.hpp"

namespace flopsmith::report {

using Rows = std::vector<const Row*>;

/// What a generated kernel and a peer must have in common to be compared.
struct Problem {
  std::string type;
  Shape shape;
  std::string transposes;
  auto operator<=>(const Problem&) const = default;  // NOLINT(modernize-use-nullptr)
};
/// For a row with a GemmCase.
Problem problem_of(const Row& row);

/// The rows of one piece of hardware, sorted into the report's sections. Each is in exactly one of the
/// lists, and one that has no cell of its own in a special section goes to `other`.
struct CardRows {
  std::map<int, const DeviceInfo*> devices;  ///< Those with a row, by index.
  std::map<int, std::string> labels;         ///< "cuda"; or "opencl [2]" when two share a runtime.
  Rows all;

  Rows peak;
  Rows gemm;       ///< Generated, with the profile that Flopsmith chose.
  Rows requested;  ///< Generated, with a profile that the user asked for.
  std::map<Problem, Rows> peers;
  Rows ilp;
  Rows sustained;
  Rows memory;
  Rows sat;
  Rows kernel;  ///< The user's own.
  Rows other;
};

/// In the order of their first rows.
std::vector<CardRows> cards_of(const Run& run);

bool is_dependent_chain(const Row& row);

/// The profile's name if the user asked for it, else nothing.
std::string requested_profile(const Row& row);

/// Our speed over the peer's, where both are verified.
std::optional<double> ratio_of(const Row& ours, const Row& peer);

/// The rows that have the same key, with the keys in the order in which they first appear.
template <class KeyOf>
auto grouped(const Rows& rows, KeyOf key_of) {
  using Key = std::decay_t<std::invoke_result_t<KeyOf, const Row&>>;
  std::vector<std::pair<Key, Rows>> groups;
  std::map<Key, std::size_t> places;
  for (const Row* row : rows) {
    const auto [place, is_new] = places.try_emplace(std::invoke(key_of, *row), groups.size());
    if (is_new) groups.emplace_back(place->first, Rows{});
    groups[place->second].second.push_back(row);
  }
  return groups;
}

}  // namespace flopsmith::report
