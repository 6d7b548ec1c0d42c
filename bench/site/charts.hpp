#pragma once

#include <string>

#include "app/plots/plot.hpp"

namespace flopsmith::site {

/// A plot of bars or lines, with one y axis, as HTML that takes the width it is given. `source` says which
/// runs it shows.
std::string chart(const app::Plot& plot, const std::string& source);

}  // namespace flopsmith::site
