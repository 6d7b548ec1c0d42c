#include "bench/own/element.hpp"

#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <map>

#include "kernels/narrow.hpp"

namespace flopsmith::own {
namespace {

template <class T>
Number load(const std::byte* from) {
  T value{};
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class T>
void store(Number number, std::byte* to) {
  T value{};
  if constexpr (std::is_floating_point_v<T>) {
    value = static_cast<T>(number);
  } else if (number >= 0 && number < 0x1p64L) {
    value = static_cast<T>(static_cast<std::uint64_t>(number));
  } else if (number < 0 && number >= -0x1p63L) {
    value = static_cast<T>(static_cast<std::int64_t>(std::floor(number)));
  }
  std::memcpy(to, &value, sizeof value);
}

constexpr Number largest_half = 65504;
constexpr std::uint16_t half_infinity = 0x7C00;
constexpr std::uint16_t half_sign = 0x8000;

Number load_half(const std::byte* from) {
  const auto bits = static_cast<std::uint16_t>(load<std::uint16_t>(from));
  const int size = bits & ~half_sign;
  if (size < half_infinity) return from_half(bits);
  if (size > half_infinity) return std::numeric_limits<Number>::quiet_NaN();
  return bits == half_infinity ? infinity : -infinity;
}

void store_half(Number number, std::byte* to) {
  const int overflow = half_infinity | (number < 0 ? half_sign : 0);
  store<std::uint16_t>(std::abs(number) <= largest_half ? to_half(static_cast<float>(number)) : overflow, to);
}

template <class T>
constexpr ScalarType scalar(std::string_view name, double tolerance = 0) {
  using Limits = std::numeric_limits<T>;
  return {name, sizeof(T), Limits::lowest(), Limits::max(), tolerance, load<T>, store<T>};
}

// Each tolerance leaves room for a sum of some million terms in another order, and half's for some hundred.
constexpr std::array scalars{
    scalar<std::int8_t>("char"),
    scalar<std::uint8_t>("uchar"),
    scalar<std::int16_t>("short"),
    scalar<std::uint16_t>("ushort"),
    scalar<std::int32_t>("int"),
    scalar<std::uint32_t>("uint"),
    scalar<std::int64_t>("long"),
    scalar<std::uint64_t>("ulong"),
    scalar<float>("float", 1e-4),
    scalar<double>("double", 1e-12),
    ScalarType{"half", 2, -largest_half, largest_half, 1e-2, load_half, store_half},
};

/// "ushort" for "unsigned short int".
std::string short_name(std::string_view name) {
  static const std::map<std::string_view, std::string_view> others{
      {"unsigned", "uint"}, {"signed", "int"},     {"short int", "short"},
      {"long int", "long"}, {"atomic_int", "int"}, {"atomic_uint", "uint"}};
  if (name.starts_with("unsigned ")) return 'u' + short_name(name.substr(name.find(' ') + 1));
  if (name.starts_with("signed ")) return short_name(name.substr(name.find(' ') + 1));
  return std::string(others.contains(name) ? others.at(name) : name);
}

}  // namespace

std::string Element::name() const {
  return std::string(scalar->name) + (width > 1 ? std::to_string(width) : "");
}

std::optional<Element> element_named(std::string_view name) {
  const std::string wanted = short_name(name);
  for (const ScalarType& type : scalars) {
    for (const std::size_t width : {1U, 2U, 3U, 4U, 8U, 16U}) {
      if (const Element element{&type, width}; element.name() == wanted) return element;
    }
  }
  return std::nullopt;
}

}  // namespace flopsmith::own
