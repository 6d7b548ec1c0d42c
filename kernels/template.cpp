#include "kernels/template.hpp"

#include <kainjow/mustache.hpp>
#include <stdexcept>

namespace flopsmith {
namespace {

namespace mustache = kainjow::mustache;

mustache::data to_data(const TemplateValues& values);
mustache::data to_data(bool flag) { return {flag}; }
mustache::data to_data(const std::string& text) { return {text}; }

mustache::data to_data(const std::vector<TemplateValues>& items) {
  mustache::data list(mustache::data::type::list);
  for (const auto& item : items) list.push_back(to_data(item));
  return list;
}

mustache::data to_data(const TemplateValues& values) {
  mustache::data object;
  for (const auto& [name, value] : values) {
    object.set(name, std::visit([](const auto& held) { return to_data(held); }, value.get()));
  }
  return object;
}

}  // namespace

std::string render(std::string_view text, const TemplateValues& values) {
  mustache::mustache parsed{std::string(text)};
  if (!parsed.is_valid()) throw std::logic_error("bad template: " + parsed.error_message());
  parsed.set_custom_escape([](const std::string& value) { return value; });
  return parsed.render(to_data(values));
}

}  // namespace flopsmith
