#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace flopsmith {

/// An enum whose labels, in the order of its values, come from a `labels_of(Enum)` declared beside it.
template <class Enum>
concept Labelled = requires(Enum value) {
  labels_of(value);
};

template <Labelled Enum>
constexpr std::string_view name_of(Enum value) {
  return labels_of(value).at(static_cast<std::size_t>(value));
}

template <Labelled Enum>
constexpr std::optional<Enum> enum_named(std::string_view name) {
  const auto labels = labels_of(Enum{});
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (labels[i] == name) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

}  // namespace flopsmith
