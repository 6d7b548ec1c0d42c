#pragma once

#include <string>

#include "bench/site/catalogue.hpp"
#include "bench/site/html.hpp"

namespace flopsmith::site {

std::string leaderboard_page(const Catalogue& catalogue, std::size_t runs, std::size_t files_left_out);

/// Reads the model's showcases again. Throws InputError if one has gone.
std::string device_page(const Model& model);

using Labels = std::vector<std::string_view>;

/// The leading labels that some run of the model has.
Labels labels_in(const Model& model);

/// For the heads of a table's columns.
Items columns_of(const Labels& labels);

/// For a table's cell: `known`, then `gflops` to sort by, `figure`, `unit`, `has_share`, `share`, and the
/// number of runs as `basis`.
TemplateValues cell_of(const std::optional<Summary>& summary);

/// A cell for each label.
Items median_cells(const Sightings& sightings, const Labels& labels);

}  // namespace flopsmith::site
