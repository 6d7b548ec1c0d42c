#pragma once

#include <concepts>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace flopsmith {

class TemplateValue;
using TemplateValues = std::map<std::string, TemplateValue>;

/// Text for a `{{name}}`, or a flag or a list for a `{{#name}}` section.
class TemplateValue {
 public:
  TemplateValue(bool flag) : value_(flag) {}
  TemplateValue(std::integral auto number) : value_(std::to_string(number)) {}
  TemplateValue(std::string text) : value_(std::move(text)) {}
  TemplateValue(std::string_view text) : value_(std::string(text)) {}
  TemplateValue(const char* text) : value_(std::string(text)) {}
  TemplateValue(std::vector<TemplateValues> items) : value_(std::move(items)) {}

  [[nodiscard]] const auto& get() const { return value_; }

 private:
  std::variant<bool, std::string, std::vector<TemplateValues>> value_;
};

/// For the top of a source that has `static inline` functions, and may meet an OpenCL 1.0 or 1.1 compiler.
inline constexpr std::string_view old_opencl_preamble =
    R"(// Before OpenCL C 1.2, a function cannot be static.
#if !defined(__CUDACC__) && __OPENCL_C_VERSION__ < 120
#define static
#define inline
#endif)";

/// Fills in a Mustache template. Nothing is escaped.
std::string render(std::string_view text, const TemplateValues& values);

}  // namespace flopsmith
