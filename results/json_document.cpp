#include "results/json_document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <vector>

#include "results/text.hpp"

namespace flopsmith {
namespace {

constexpr std::size_t max_depth = 32;
constexpr std::size_t max_keys = 1000;  // An ordered object finds a key by walking through all of them.

/// A first pass that builds nothing, so that what is past a limit is refused before it costs time or memory.
class SyntaxCheck : public Json::json_sax_t {
 public:
  SyntaxCheck(std::string_view text, std::string_view source) : text_(text), source_(source) {}

  bool null() override { return true; }
  bool boolean(bool) override { return true; }
  bool number_integer(number_integer_t) override { return true; }
  bool number_unsigned(number_unsigned_t) override { return true; }
  bool number_float(number_float_t, const string_t&) override { return true; }
  bool string(string_t&) override { return true; }
  bool binary(binary_t&) override { return true; }
  bool start_object(std::size_t) override { return enter(); }
  bool start_array(std::size_t) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    if (!open_.back().insert(name).second) {
      refuse_document(source_, fmt::format("an object has the key \"{}\" twice", shortened(name, 40)));
    }
    if (open_.back().size() > max_keys) {
      refuse_document(source_, fmt::format("an object has more than {} keys", max_keys));
    }
    return true;
  }

  bool parse_error(std::size_t bytes_read, const std::string&, const Json::exception& error) override {
    const std::string_view before = text_.substr(0, bytes_read - 1);
    const auto place = fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1,
                                   before.size() - (before.rfind('\n') + 1) + 1);
    if (bytes_read > text_.size() && !open_.empty()) {
      refuse_document(source_, fmt::format("it is truncated: the JSON stops at {}", place));
    }
    // The library's message starts with its own error number and the place.
    std::string_view cause = error.what();
    const auto dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
    refuse_document(source_, fmt::format("it is not JSON at {}: {}", place, shortened(cause, 120)));
  }

 private:
  bool enter() {
    if (open_.size() == max_depth) {
      refuse_document(source_, fmt::format("it is nested more than {} levels deep", max_depth));
    }
    open_.emplace_back();
    return true;
  }
  bool leave() {
    open_.pop_back();
    return true;
  }

  std::string_view text_;
  std::string_view source_;
  std::vector<std::set<std::string>> open_;  ///< The keys so far of each object or array not yet closed.
};

void check_header(const Json& json, std::string_view source, const DocumentFormat& format) {
  const auto name = json.find("format");
  if (name == json.end() || *name != std::string(format.name)) {
    const auto found = name == json.end() ? "missing" : shortened(json_line(*name), 40);
    refuse_document(source,
                    fmt::format("it is JSON, but not a Flopsmith {}: \"format\" is {}, and should be \"{}\"",
                                format.description, found, format.name));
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

Json parse_document_json(std::string_view text, std::string_view source, const DocumentFormat& format) {
  if (text.size() > format.max_bytes) {
    refuse_document(source, fmt::format("it is over the limit of {}", byte_size(format.max_bytes)));
  }
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) refuse_document(source, "it is empty");
  // The parser would take a zero byte for the end of the text.
  if (text.find('\0') != std::string_view::npos) {
    refuse_document(source, "it is not JSON in UTF-8: it has zero bytes, as UTF-16 and binary files do");
  }
  SyntaxCheck check(text, source);
  Json::sax_parse(text, &check);
  Json json = Json::parse(text);
  check_header(json, source, format);
  return json;
}

std::string document_text(const DocumentFormat& format, Json body) {
  Json json{{"format", std::string(format.name)}, {"version", format.version}};
  for (auto it = body.begin(); it != body.end(); ++it) json[it.key()] = std::move(*it);
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string json_line(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace flopsmith
