#include "results/findings/evidence.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "results/report/phrases.hpp"
#include "results/text.hpp"

namespace flopsmith::findings {

Evidence::Evidence(const Run& run, const report::CardRows& card, std::vector<Finding>& found)
    : run_(run), card_(card), card_number_(card.devices.begin()->second->card), found_(found) {
  std::ranges::copy_if(card.all, std::back_inserter(verified_),
                       [](const Row* row) { return row->status == Status::ok && has_speed(*row); });
}

Rows Evidence::where(const Filter& wanted) const {
  Rows rows;
  std::ranges::copy_if(verified_, std::back_inserter(rows), [&](const Row* row) { return wanted(*row); });
  return rows;
}

const Row* Evidence::fastest(const Filter& wanted) const {
  const Rows rows = where(wanted);
  return rows.empty() ? nullptr
                      : *std::ranges::max_element(rows, {}, [](const Row* row) { return speed_of(*row); });
}

const Row* Evidence::lead_peak() const {
  const Row* in_float = fastest([](const Row& row) { return is_peak(row) && row.type == "float"; });
  return in_float != nullptr ? in_float : fastest(is_peak);
}

Contrast Evidence::contrast(const Row& row, const Row& other) const {
  return flopsmith::contrast(row, other, device_of(row).type);
}

std::string Evidence::quote(const Row& row) const {
  const std::string where = card_.labels.size() > 1 ? " on " + card_.labels.at(row.device) : "";
  return fmt::format("{}{}: {} {}", row.name, where, significant(row.measurement->value, 4), row.unit);
}

std::string Evidence::quote(const Rows& rows) const {
  std::vector<std::string> quotes;
  for (const Row* row : rows) quotes.push_back(quote(*row));
  return report::listed(quotes, "; ");
}

bool Evidence::has(std::string_view kind) const {
  const auto last_of_other_card = std::find_if(
      found_.rbegin(), found_.rend(), [&](const Finding& finding) { return finding.card != card_number_; });
  return std::any_of(found_.rbegin(), last_of_other_card,
                     [&](const Finding& finding) { return finding.kind == kind; });
}

void Evidence::add(std::string_view kind, std::string text, const Rows& rows, std::string evidence) {
  Finding finding{std::string(kind), card_number_, std::move(text),
                  evidence.empty() ? quote(rows) : std::move(evidence)};
  for (const Row* row : rows) finding.rows.push_back({row->device, row->name});
  found_.push_back(std::move(finding));
}

std::string percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

bool is_peak(const Row& row) {
  return row.suite == "peak" && row.series.empty() && row.width && row.unit == "GFLOP/s";
}

bool is_generated_gemm(const Row& row) {
  return row.suite == "gemm" && row.series.empty() && row.gemm && row.gemm->profile &&
         row.gemm->implementation == "generated";
}

}  // namespace flopsmith::findings
