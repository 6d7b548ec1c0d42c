#include "bench/own/fill.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <filesystem>

#include "bench/gemm/test_data.hpp"
#include "bench/own/expression.hpp"
#include "bench/own/signature.hpp"
#include "results/error.hpp"
#include "results/files.hpp"
#include "results/text.hpp"

namespace flopsmith::own {
namespace {

namespace fs = std::filesystem;

Number number_from(const std::string& text, const ScalarType& type, const Macros& macros) {
  if (!type.is_integer() && (text == "inf" || text == "-inf")) return text == "inf" ? infinity : -infinity;
  const Number number = evaluate(text, macros);
  const bool fits = number >= type.lowest && number <= type.highest;
  if (fits && (!type.is_integer() || number == std::trunc(number))) return number;
  throw InputError(fmt::format("'{}' is {}, which {} {}", shortened(text, 60), static_cast<double>(number),
                               fits ? "is not whole, as it must be for" : "overflows", type.name));
}

/// `value_at` takes the place of a scalar.
template <class ValueAt>
Fill by_place(const ScalarType& type, ValueAt value_at) {
  return {[&type, value_at](std::span<std::byte> bytes) {
    for (std::size_t at = 0, place = 0; at < bytes.size(); at += type.bytes)
      type.store(value_at(place++), &bytes[at]);
  }};
}

Fill random_fill(const ScalarType& type, Number low, Number high, std::uint32_t stream) {
  const Number span = high - low + (type.is_integer() ? 1 : 0);
  if (low > high || !std::isfinite(span)) throw InputError("a range must go from low to high, and be finite");
  return by_place(type, [=, wide = type.bytes > 4](std::size_t place) {
    const auto bits = [&](std::uint32_t half) {
      return gemm::scramble(2 * stream + half, static_cast<std::int64_t>(place));
    };
    if (!wide) return low + span * (bits(0) * 0x1p-32);
    return std::min(high, low + span * (bits(0) * 0x1p-32L + bits(1) * 0x1p-64L));
  });
}

Fill file_fill(const fs::path& file, Element element, std::size_t count) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) throw InputError(fmt::format("cannot read {}: {}", file.string(), error.message()));
  if (size != count * element.bytes()) {
    throw InputError(fmt::format("{} has {} bytes, but {} {} in binary take {}", file.string(), size, count,
                                 element.name(), count * element.bytes()));
  }
  return {[file](std::span<std::byte> bytes) {
            const std::string content = read_file(file, bytes.size());
            if (content.size() != bytes.size()) throw InputError(file.string() + " changed during the run");
            std::memcpy(bytes.data(), content.data(), bytes.size());
          },
          std::to_string(fs::last_write_time(file).time_since_epoch().count())};
}

Fill repeated(const ValueBytes& value) {
  return {[value](std::span<std::byte> bytes) {
    for (std::size_t at = 0; at < bytes.size(); at += value.size()) std::ranges::copy(value, &bytes[at]);
  }};
}

}  // namespace

Fill fill_from(const std::string& text, Element element, std::size_t count, std::uint32_t stream,
               const Macros& macros) {
  const ScalarType& type = *element.scalar;
  if (text.starts_with('@')) return file_fill(text.substr(1), element, count);
  if (text == "zeros" || text == "zero") return repeated(ValueBytes(element.bytes()));
  if (text == "random") {
    return type.is_integer() ? random_fill(type, 0, std::min<Number>(255, type.highest), stream)
                             : random_fill(type, -1, 1, stream);
  }
  if (const std::size_t dots = text.find(".."); dots != std::string::npos) {
    return random_fill(type, number_from(text.substr(0, dots), type, macros),
                       number_from(text.substr(dots + 2), type, macros), stream);
  }
  if (is_identifier(text) && text != "index" && text != "inf" && !macros.contains(text)) {
    throw InputError(fmt::format(
        "'{}' is no fill. Use random, LOW..HIGH, zeros, a value, an expression of index, or @FILE", text));
  }
  if (const auto ramp = text.find("index") == std::string::npos ? nullptr : function_of_index(text, macros)) {
    return by_place(type, [ramp](std::size_t place) { return ramp(static_cast<double>(place)); });
  }
  return repeated(value_from(text, element, macros));
}

ValueBytes value_from(const std::string& text, Element element, const Macros& macros) {
  const std::vector<std::string> lanes = split_outside_parentheses(text, ',');
  if (lanes.size() != 1 && lanes.size() != element.width) {
    throw InputError(fmt::format("{} numbers do not make one {}", lanes.size(), element.name()));
  }
  const ScalarType& type = *element.scalar;
  ValueBytes value(element.bytes());
  for (std::size_t lane = 0; lane < element.width; ++lane) {
    type.store(number_from(lanes[lane % lanes.size()], type, macros), &value[lane * type.bytes]);
  }
  return value;
}

}  // namespace flopsmith::own
