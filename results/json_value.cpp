#include "results/json_value.hpp"

#include <simdjson.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "results/json_syntax.hpp"

namespace flopsmith {
namespace {

namespace dom = simdjson::dom;

dom::element element_at(const auto& handle) { return std::bit_cast<dom::element>(handle); }

/// The parser itself lets a key repeat. `keys` is room to work in.
bool within_limits(dom::element value, std::size_t depth, std::vector<std::string_view>& keys) {
  if (!value.is_array() && !value.is_object()) return true;
  if (depth == max_json_depth) return false;
  bool within = true;
  if (value.is_array()) {
    for (const dom::element element : dom::array(value))
      within = within && within_limits(element, depth + 1, keys);
    return within;
  }
  const dom::object members(value);
  if (members.size() > max_json_keys) return false;
  for (const auto member : members) within = within && within_limits(member.value, depth + 1, keys);
  keys.clear();
  for (const auto member : members) keys.push_back(member.key);
  std::ranges::sort(keys, {}, [](std::string_view key) { return std::pair(key.size(), key); });
  return within && std::ranges::adjacent_find(keys) == keys.end();
}

}  // namespace

JsonValue::Kind JsonValue::kind() const {
  switch (element_at(handle_).type()) {
    case dom::element_type::BOOL:
      return Kind::boolean;
    case dom::element_type::INT64:
      return Kind::integer;
    case dom::element_type::UINT64:
      return Kind::large_integer;
    case dom::element_type::DOUBLE:
      return Kind::real;
    case dom::element_type::STRING:
      return Kind::text;
    case dom::element_type::ARRAY:
      return Kind::array;
    case dom::element_type::OBJECT:
      return Kind::object;
    default:
      return Kind::null;
  }
}

bool JsonValue::is_number() const { return element_at(handle_).is_number(); }
bool JsonValue::boolean() const { return element_at(handle_).get_bool(); }
std::int64_t JsonValue::integer() const { return element_at(handle_).get_int64(); }
std::uint64_t JsonValue::large_integer() const { return element_at(handle_).get_uint64(); }
double JsonValue::number() const { return element_at(handle_).get_double(); }
std::string_view JsonValue::text() const { return element_at(handle_).get_string(); }
std::string JsonValue::dump() const { return simdjson::minify(element_at(handle_)); }

std::size_t JsonValue::size() const {
  const dom::element value = element_at(handle_);
  return value.is_array() ? dom::array(value).size() : dom::object(value).size();
}

void JsonValue::each_element(const std::function<void(const JsonValue&)>& visit) const {
  for (const dom::element element : dom::array(element_at(handle_)))
    visit({std::bit_cast<Handle>(element), strictness_});
}

void JsonValue::each_member(const std::function<void(std::string_view, const JsonValue&)>& visit) const {
  for (const auto member : dom::object(element_at(handle_))) {
    visit(member.key, {std::bit_cast<Handle>(member.value), strictness_});
  }
}

struct ParsedJson::Parser {
  dom::parser parser;
  dom::element root;

  bool takes(std::string_view text) {
    std::vector<std::string_view> keys;
    return parser.parse(text.data(), text.size()).get(root) == simdjson::SUCCESS &&
           within_limits(root, 0, keys);
  }
};

ParsedJson::ParsedJson(std::string_view text, std::string_view source, Strictness strictness)
    : parser_(std::make_unique<Parser>()), strictness_(strictness) {
  // This parser is several times as fast as the other, but cannot say where or why it stopped.
  if (!parser_->takes(text) && !parser_->takes(plain_json(text, source))) throw std::bad_alloc();
}

ParsedJson::ParsedJson(ParsedJson&&) noexcept = default;
ParsedJson::~ParsedJson() = default;

JsonValue ParsedJson::root() const { return {std::bit_cast<JsonValue::Handle>(parser_->root), strictness_}; }

}  // namespace flopsmith
