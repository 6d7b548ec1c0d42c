#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "results/report/card.hpp"

namespace flopsmith::report {

/// Whether the row's figure, and any that is derived from it, is marked with "~".
bool is_noisy(const Row& row);

/// The row's number, marked when it is noisy or unchecked, or else its status.
std::string figure(const Row& row);

/// What the marks on these rows' figures mean; nothing when there are none.
std::string legend(const std::vector<Row>& rows);

/// Such as "98.7%"; empty when the row has no number, or the theoretical peak is unknown.
std::string share_of_peak(const Row& row);

std::string ratio_text(double ratio);

/// Such as "1 chain" or "4 chains".
std::string counted(std::int64_t count, std::string_view noun);

/// "key=value" for each of the row's details, joined by "; ".
std::string details_of(const Row& row);

/// The parts that are not empty, joined by `separator`.
std::string listed(std::vector<std::string> parts, std::string_view separator = ", ");

/// Each different text once, with the rows that it is about unless that is all of them. Rows whose text is
/// empty are not mentioned.
std::string notes(const CardRows& card, const Rows& rows,
                  const std::function<std::string(const Row&)>& text_of);

/// Such as "1980 MHz, 410 W, 52 C", with what is known.
std::string state_of(const Load& load);

/// Such as "power and heat".
std::string names_of(const std::vector<Throttle>& reasons);

}  // namespace flopsmith::report
