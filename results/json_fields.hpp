#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "results/error.hpp"
#include "results/json_value.hpp"
#include "results/names.hpp"

namespace flopsmith {

using Json = nlohmann::ordered_json;

/// A value that is missing or wrong, with its place: "rows[3].status must be ...".
class FieldError : public InputError {
 public:
  FieldError(std::string path, std::string problem);
  /// The value is not what was `expected`, such as "a number".
  static FieldError mistyped(const Json& json, std::string_view expected);
  static FieldError mistyped(const JsonValue& json, std::string_view expected);
  static FieldError unlisted(const JsonValue& json, std::span<const std::string_view> labels);
  /// The same error, seen from the object or array that holds the value.
  FieldError inside(std::string_view key) const;
  FieldError inside(std::size_t index) const;

 private:
  std::string path_;
  std::string problem_;
};

/// Both take numbers, text, labelled enums, and optionals, vectors and text-keyed maps of what they take;
/// structs with a `describe`; and anything else through its `to_json` and `from_json`.
template <class T>
Json encode(const T& value);
/// Throws FieldError.
template <class T>
void decode(const JsonValue& json, T& value);
template <class T>
void decode(const Json& json, T& value) {
  decode(ParsedJson(json.dump(-1, ' ', false, Json::error_handler_t::replace), "the value").root(), value);
}

/// Lists a struct's keys once, for reading and for writing. Declare this in the struct's namespace:
///
///     void describe(JsonFields& fields, Tile& tile) {
///       fields.required("rows", tile.rows);
///       fields.optional("note", tile.note);
///       fields.check(tile.rows > 0, "rows", "must be positive");
///     }
class JsonFields {
 public:
  static JsonFields reading(const JsonValue& object);
  static JsonFields writing(Json& object);

  template <class T>
  void required(std::string_view key, T& value) {
    if (target_ != nullptr) {
      put(key, encode(value));
    } else {
      decode_at(key, get(key), value);
    }
  }

  /// When the key is absent or null, the value keeps its default. An empty value is not written.
  template <class T>
  void optional(std::string_view key, T& value) {
    if (target_ != nullptr) {
      if (!is_empty(value)) put(key, encode(value));
    } else if (const JsonValue* json = unless_null(key)) {
      decode_at(key, *json, value);
    }
  }

  /// The same for a struct or a number, which is not written while it has its default.
  template <class T>
  void unless_default(std::string_view key, T& value) {
    if (target_ == nullptr || value != T{}) optional(key, value);
  }

  /// Refuses what was read unless `holds`. Writing is never refused.
  void check(bool holds, std::string_view key, std::string_view problem) const;

  /// In a strict reading, refuses any key that was not asked for, other than those `read_elsewhere`.
  void finish(std::initializer_list<std::string_view> read_elsewhere = {}) const;

  /// Decodes a member or an element, and adds its key or index to the place of an error.
  template <class Step, class T>
  static void decode_at(const Step& step, const auto& json, T& value) {
    try {
      decode(json, value);
    } catch (const FieldError& error) {
      throw error.inside(step);
    }
  }

 private:
  template <class T>
  static bool is_empty(const T& value) {
    if constexpr (requires { value.has_value(); }) return !value.has_value();
    if constexpr (requires { value.empty(); }) return value.empty();
    return false;
  }
  const JsonValue* find(std::string_view key);
  const JsonValue* unless_null(std::string_view key);
  const JsonValue& get(std::string_view key);
  void put(std::string_view key, Json value);

  struct Member {
    std::string_view key;
    JsonValue value;
    bool asked_for = false;
  };
  std::vector<Member> members_;
  Json* target_ = nullptr;
};

namespace json_kinds {

// clang-format off
template <class T> concept Described = requires(JsonFields& fields, T& value) { describe(fields, value); };
template <class T> concept Optional = std::same_as<T, std::optional<typename T::value_type>>;
template <class T> concept Vector = std::same_as<T, std::vector<typename T::value_type>>;
template <class T> concept Map = std::same_as<T, std::map<std::string, typename T::mapped_type>>;
// clang-format on

template <std::integral T>
T whole_number(const JsonValue& json) {
  if (!json.is_number()) throw FieldError::mistyped(json, "a whole number");
  const auto in_range = [&](auto number) {
    if (!std::in_range<T>(number)) throw FieldError("", "is out of range: " + json.dump());
    return static_cast<T>(number);
  };
  if (json.kind() == JsonValue::Kind::large_integer) return in_range(json.large_integer());
  if (json.kind() == JsonValue::Kind::integer) return in_range(json.integer());
  // Tools that hold every number as a double write 4 as 4.0.
  const double real = json.number();
  if (real != std::trunc(real) || std::abs(real) > 0x1p53) throw FieldError::mistyped(json, "a whole number");
  return in_range(static_cast<std::int64_t>(real));
}

}  // namespace json_kinds

template <class T>
Json encode(const T& value) {
  Json json;
  if constexpr (Labelled<T>) {
    json = std::string(name_of(value));
  } else if constexpr (json_kinds::Optional<T>) {
    if (value) json = encode(*value);
  } else if constexpr (json_kinds::Vector<T>) {
    json = Json::array();
    for (const auto& element : value) json.push_back(encode(element));
  } else if constexpr (json_kinds::Map<T>) {
    json = Json::object();
    for (const auto& [key, element] : value) json[key] = encode(element);
  } else if constexpr (json_kinds::Described<T>) {
    auto fields = JsonFields::writing(json);
    describe(fields, const_cast<T&>(value));  // Fields that write only look at the value.
  } else {
    json = value;
  }
  return json;
}

template <class T>
void decode(const JsonValue& json, T& value) {
  using Kind = JsonValue::Kind;
  const auto expect = [&](bool holds, std::string_view expected) {
    if (!holds) throw FieldError::mistyped(json, expected);
  };
  if constexpr (std::same_as<T, bool>) {
    expect(json.kind() == Kind::boolean, "true or false");
    value = json.boolean();
  } else if constexpr (std::integral<T>) {
    value = json_kinds::whole_number<T>(json);
  } else if constexpr (std::floating_point<T>) {
    expect(json.is_number(), "a finite number");
    value = json.number();
  } else if constexpr (std::same_as<T, std::string>) {
    expect(json.kind() == Kind::text, "text");
    value = json.text();
  } else if constexpr (Labelled<T>) {
    const auto named = json.kind() == Kind::text ? enum_named<T>(json.text()) : std::nullopt;
    if (!named) throw FieldError::unlisted(json, labels_of(T{}));
    value = *named;
  } else if constexpr (json_kinds::Optional<T>) {
    value.reset();
    if (json.kind() != Kind::null) decode(json, value.emplace());
  } else if constexpr (json_kinds::Vector<T>) {
    expect(json.kind() == Kind::array, "an array");
    value.clear();
    // The elements are not yet known to be of the right kind, and a struct is far larger than "0,".
    value.reserve(std::min<std::size_t>(json.size(), 1024));
    json.each_element([&](const JsonValue& element) {
      const std::size_t index = value.size();
      JsonFields::decode_at(index, element, value.emplace_back());
    });
  } else if constexpr (json_kinds::Map<T>) {
    expect(json.kind() == Kind::object, "an object");
    value.clear();
    json.each_member([&](std::string_view key, const JsonValue& member) {
      JsonFields::decode_at(key, member, value[std::string(key)]);
    });
  } else if constexpr (json_kinds::Described<T>) {
    auto fields = JsonFields::reading(json);
    describe(fields, value);
    fields.finish();
  } else {
    Json::parse(json.dump()).get_to(value);
  }
}

}  // namespace flopsmith
