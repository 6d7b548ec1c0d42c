#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "results/files.hpp"
#include "results/json_fields.hpp"

namespace flopsmith {

/// One kind of JSON document of ours. Each is an object with the keys "format" and "version".
struct DocumentFormat {
  std::string_view name;         ///< The value of "format", such as "flopsmith-result".
  int version = 1;               ///< The one written, and the newest that is read.
  std::string_view description;  ///< For messages, such as "result file".
  std::size_t max_bytes = std::size_t{1} << 20;
};

/// The document's object, with its syntax, limits, format and version checked. `source` names it in
/// messages. Throws InputError.
ParsedJson parse_document_json(std::string_view text, std::string_view source, const DocumentFormat& format,
                               Strictness strictness = Strictness::lenient);

/// Throws InputError for a wrong value in `source`.
[[noreturn]] void refuse_document(std::string_view source, std::string_view cause);

/// The text of a file that holds the members of `body`, after "format" and "version".
std::string document_text(const DocumentFormat& format, Json body);

/// JSON on one line, without a line end. Invalid UTF-8 becomes U+FFFD, here and in `document_text`.
std::string json_line(const Json& json);

/// Throws InputError, naming the source, the cause and the place.
template <class T>
T parse_document(std::string_view text, std::string_view source, const DocumentFormat& format,
                 Strictness strictness = Strictness::lenient) {
  const ParsedJson json = parse_document_json(text, source, format, strictness);
  T value{};
  try {
    if constexpr (json_kinds::Described<T>) {
      auto fields = JsonFields::reading(json.root());
      describe(fields, value);
      fields.finish({"format", "version"});
    } else {
      decode(json.root(), value);
    }
  } catch (const FieldError& error) {
    refuse_document(source, error.what());
  }
  return value;
}

template <class T>
T read_document(const std::filesystem::path& path, const DocumentFormat& format,
                Strictness strictness = Strictness::lenient) {
  return parse_document<T>(read_file(path, format.max_bytes), path.string(), format, strictness);
}

template <class T>
void write_document(const std::filesystem::path& path, const DocumentFormat& format, const T& value) {
  replace_file(path, document_text(format, encode(value)));
}

}  // namespace flopsmith
