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

FieldError FieldError::unlisted(const Json& json, std::span<const std::string_view> labels) {
  return mistyped(json, fmt::format("one of {}", fmt::join(labels, ", ")));
}

FieldError FieldError::inside(std::string_view key) const {
  return {joined(shortened(key, 40), path_), problem_};
}

FieldError FieldError::inside(std::size_t index) const {
  return {joined(fmt::format("[{}]", index), path_), problem_};
}

JsonFields JsonFields::reading(const Json& object) {
  if (!object.is_object()) throw FieldError::mistyped(object, "an object");
  JsonFields fields;
  fields.source_ = &object;
  return fields;
}

JsonFields JsonFields::writing(Json& object) {
  if (!object.is_object()) object = Json::object();
  JsonFields fields;
  fields.target_ = &object;
  return fields;
}

void JsonFields::check(bool holds, std::string_view key, std::string_view problem) const {
  if (source_ != nullptr && !holds) throw FieldError(std::string(key), std::string(problem));
}

bool JsonFields::has(std::string_view key) const {
  const auto found = source_->find(std::string(key));
  return found != source_->end() && !found->is_null();
}

const Json& JsonFields::get(std::string_view key) const {
  const auto found = source_->find(std::string(key));
  check(found != source_->end(), key, "is missing");
  return *found;
}

void JsonFields::put(std::string_view key, Json value) { (*target_)[std::string(key)] = std::move(value); }

}  // namespace flopsmith
