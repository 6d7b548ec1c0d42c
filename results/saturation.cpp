#include "results/saturation.hpp"

#include <algorithm>

#include "results/series.hpp"

namespace flopsmith {

std::optional<Saturation> saturation_of(const std::vector<const Row*>& rows, int device,
                                        const std::string& type) {
  std::vector<const Row*> rates = rows;
  std::erase_if(rates, [&](const Row* row) {
    return row->device != device || row->type != type || row->suite != "ilp" ||
           row->series != series::ilp::rate || row->status != Status::ok || !row->chains || !row->threads;
  });
  if (rates.size() < 2) return std::nullopt;

  const auto speed = [](const Row* row) { return row->measurement.value().value; };
  const Row* best = *std::ranges::max_element(rates, {}, speed);
  std::erase_if(rates, [&](const Row* row) { return !saturates(*row, *best); });
  const auto parallelism = [](const Row* row) {
    return std::pair(std::int64_t{row->chains.value()} * row->threads.value(), row->chains.value());
  };
  const auto chains = [](const Row* row) { return std::pair(row->chains.value(), row->threads.value()); };
  return Saturation{best, *std::ranges::min_element(rates, {}, parallelism),
                    *std::ranges::min_element(rates, {}, chains)};
}

std::optional<Saturation> saturation_of(const Run& run, int device, const std::string& type) {
  std::vector<const Row*> rows;
  rows.reserve(run.rows.size());
  for (const Row& row : run.rows) rows.push_back(&row);
  return saturation_of(rows, device, type);
}

std::optional<double> cycles_of(const Row& latency) {
  if (!latency.measurement || !latency.measurement->load.clock_mhz) return std::nullopt;
  return latency.measurement->value * *latency.measurement->load.clock_mhz / 1000;
}

}  // namespace flopsmith
