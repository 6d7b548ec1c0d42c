#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace flopsmith::own {

/// Holds every value of every scalar type.
using Number = long double;
inline constexpr Number infinity = std::numeric_limits<Number>::infinity();

struct ScalarType {
  std::string_view name;
  std::size_t bytes = 0;
  Number lowest = 0;
  Number highest = 0;
  double tolerance = 0;  ///< The default one; 0 for an integer.
  Number (*load)(const std::byte* from) = nullptr;
  void (*store)(Number value, std::byte* to) = nullptr;  ///< An integer is rounded down, and wraps.

  [[nodiscard]] bool is_integer() const { return tolerance == 0; }
};

/// One of OpenCL C's scalar or vector types.
struct Element {
  const ScalarType* scalar = nullptr;
  std::size_t width = 1;

  /// A vector of three takes the room of four.
  [[nodiscard]] std::size_t lanes() const { return width == 3 ? 4 : width; }
  [[nodiscard]] std::size_t bytes() const { return lanes() * scalar->bytes; }
  [[nodiscard]] std::string name() const;
  bool operator==(const Element&) const = default;
};

/// From such as "float4" or "unsigned int".
std::optional<Element> element_named(std::string_view name);

}  // namespace flopsmith::own
