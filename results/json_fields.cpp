#include "results/json_fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "results/text.hpp"

namespace flopsmith {
namespace {

std::string joined(std::string_view step, std::string_view path) {
  return fmt::format("{}{}{}", step, path.empty() || path.starts_with('[') ? "" : ".", path);
}

}  // namespace

FieldError::FieldError(std::string path, std::string problem)
    : InputError(fmt::format("{} {}", path.empty() ? "the value" : path, problem)),
      path_(std::move(path)),
      problem_(std::move(problem)) {}

FieldError FieldError::mistyped(const Json& json, std::string_view expected) {
  const std::string found = json.is_structured()
                                ? fmt::format("an {}", json.type_name())
                                : shortened(json.dump(-1, ' ', false, Json::error_handler_t::replace), 40);
  return {"", fmt::format("must be {}, not {}", expected, found)};
}

FieldError FieldError::mistyped(const JsonValue& json, std::string_view expected) {
  if (json.kind() == JsonValue::Kind::array) return mistyped(Json::array(), expected);
  return mistyped(json.kind() == JsonValue::Kind::object ? Json::object() : Json::parse(json.dump()),
                  expected);
}

FieldError FieldError::unlisted(const JsonValue& json, std::span<const std::string_view> labels) {
  return mistyped(json, fmt::format("one of {}", fmt::join(labels, ", ")));
}

FieldError FieldError::inside(std::string_view key) const {
  return {joined(shortened(key, 40), path_), problem_};
}

FieldError FieldError::inside(std::size_t index) const {
  return {joined(fmt::format("[{}]", index), path_), problem_};
}

JsonFields JsonFields::reading(const JsonValue& object) {
  if (object.kind() != JsonValue::Kind::object) throw FieldError::mistyped(object, "an object");
  JsonFields fields;
  fields.members_.reserve(object.size());
  object.each_member([&](std::string_view key, const JsonValue& value) {
    fields.members_.push_back({key, value});
  });
  return fields;
}

JsonFields JsonFields::writing(Json& object) {
  if (!object.is_object()) object = Json::object();
  JsonFields fields;
  fields.target_ = &object;
  return fields;
}

void JsonFields::check(bool holds, std::string_view key, std::string_view problem) const {
  if (target_ == nullptr && !holds) throw FieldError(std::string(key), std::string(problem));
}

void JsonFields::finish(std::initializer_list<std::string_view> read_elsewhere) const {
  for (const Member& member : members_) {
    if (member.asked_for || member.value.strictness() == Strictness::lenient) continue;
    check(std::ranges::count(read_elsewhere, member.key) > 0, shortened(member.key, 40),
          "is not a key that this version of Flopsmith knows");
  }
}

const JsonValue* JsonFields::find(std::string_view key) {
  const auto member = std::ranges::find(members_, key, &Member::key);
  if (member == members_.end()) return nullptr;
  member->asked_for = true;
  return &member->value;
}

const JsonValue* JsonFields::unless_null(std::string_view key) {
  const JsonValue* value = find(key);
  if (value == nullptr || value->kind() != JsonValue::Kind::null) return value;
  check(value->strictness() == Strictness::lenient, key, "must be left out, not null");
  return nullptr;
}

const JsonValue& JsonFields::get(std::string_view key) {
  const JsonValue* value = find(key);
  if (value == nullptr) throw FieldError(std::string(key), "is missing");
  return *value;
}

void JsonFields::put(std::string_view key, Json value) { (*target_)[std::string(key)] = std::move(value); }

}  // namespace flopsmith
