#include "results/json_syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <vector>

#include "results/json_document.hpp"
#include "results/text.hpp"

namespace flopsmith {
namespace {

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
    if (open_.back().size() > max_json_keys) {
      refuse_document(source_, fmt::format("an object has more than {} keys", max_json_keys));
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
    if (open_.size() == max_json_depth) {
      refuse_document(source_, fmt::format("it is nested more than {} levels deep", max_json_depth));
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

}  // namespace

std::string plain_json(std::string_view text, std::string_view source) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) refuse_document(source, "it is empty");
  // The parser would take a zero byte for the end of the text.
  if (text.find('\0') != std::string_view::npos) {
    refuse_document(source, "it is not JSON in UTF-8: it has zero bytes, as UTF-16 and binary files do");
  }
  SyntaxCheck check(text, source);
  Json::sax_parse(text, &check);
  return Json::parse(text).dump();
}

}  // namespace flopsmith
