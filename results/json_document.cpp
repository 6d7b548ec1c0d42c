#include "results/json_document.hpp"

#include <fmt/format.h>

#include "results/text.hpp"

namespace flopsmith {
namespace {

void check_header(const JsonValue& json, std::string_view source, const DocumentFormat& format) {
  std::string found = "missing";
  if (json.kind() == JsonValue::Kind::object) {
    json.each_member([&](std::string_view key, const JsonValue& value) {
      if (key == "format") found = value.dump();
    });
  }
  if (found != fmt::format("\"{}\"", format.name)) {
    refuse_document(source,
                    fmt::format("it is JSON, but not a Flopsmith {}: \"format\" is {}, and should be \"{}\"",
                                format.description, shortened(found, 40), format.name));
  }
  int version = 0;
  try {
    auto fields = JsonFields::reading(json);
    fields.required("version", version);
    fields.check(version >= 1, "version", "must be 1 or more");
  } catch (const FieldError& error) {
    refuse_document(source, error.what());
  }
  if (version > format.version) {
    refuse_document(source,
                    fmt::format("it is a {} of version {}, and this Flopsmith reads up to version {}; "
                                "open it with a newer Flopsmith",
                                format.description, version, format.version));
  }
}

}  // namespace

void refuse_document(std::string_view source, std::string_view cause) {
  throw InputError(fmt::format("{}: {}", printable(source), cause));
}

ParsedJson parse_document_json(std::string_view text, std::string_view source, const DocumentFormat& format,
                               Strictness strictness) {
  if (text.size() > format.max_bytes) {
    refuse_document(source, fmt::format("it is over the limit of {}", byte_size(format.max_bytes)));
  }
  ParsedJson json(text, source, strictness);
  check_header(json.root(), source, format);
  return json;
}

std::string document_text(const DocumentFormat& format, Json body) {
  Json json{{"format", std::string(format.name)}, {"version", format.version}};
  for (auto it = body.begin(); it != body.end(); ++it) json[it.key()] = std::move(*it);
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string json_line(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace flopsmith
