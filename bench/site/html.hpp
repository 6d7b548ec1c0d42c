#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kernels/template.hpp"

namespace flopsmith::site {

using Items = std::vector<TemplateValues>;

/// Fills in a template. Everything in `texts` is escaped, at any depth, so it is safe between tags and in a
/// quoted attribute. `markup` is for what another template gave. The partials `cells` and `columns` are
/// known.
std::string fill(std::string_view form, const TemplateValues& texts, TemplateValues markup = {});

/// A whole page, which needs no other file. `root` leads from its folder to the site's.
std::string page(const std::string& title, std::string_view root, std::string body);

}  // namespace flopsmith::site
