#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace flopsmith {

enum class Strictness {
  lenient,
  strict,  ///< Refuses a key that is not known, and null for one that is absent.
};

/// A value within a ParsedJson, which must outlive it. It keeps the parser's large header in one file.
class JsonValue {
 public:
  enum class Kind { null, boolean, integer, large_integer, real, text, array, object };

  [[nodiscard]] Kind kind() const;
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] Strictness strictness() const { return strictness_; }

  // Each needs a value of its kind, but `number` takes any number.
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] std::uint64_t large_integer() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] std::string_view text() const;
  /// Of an array or an object, for reserving room.
  [[nodiscard]] std::size_t size() const;
  void each_element(const std::function<void(const JsonValue&)>& visit) const;
  void each_member(const std::function<void(std::string_view key, const JsonValue&)>& visit) const;

  /// As JSON on one line.
  [[nodiscard]] std::string dump() const;

 private:
  friend class ParsedJson;
  using Handle = std::array<std::uintptr_t, 2>;
  JsonValue(Handle handle, Strictness strictness) : handle_(handle), strictness_(strictness) {}

  Handle handle_;
  Strictness strictness_;
};

/// JSON text whose syntax, depth and keys have been checked.
class ParsedJson {
 public:
  /// Throws InputError, naming `source`, the cause and the place.
  ParsedJson(std::string_view text, std::string_view source, Strictness strictness = Strictness::lenient);
  ParsedJson(ParsedJson&& other) noexcept;
  ~ParsedJson();

  [[nodiscard]] JsonValue root() const;

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
  Strictness strictness_;
};

}  // namespace flopsmith
