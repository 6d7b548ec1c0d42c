#include "bench/tuner/journal.hpp"

#include <map>

#include "results/json_document.hpp"

namespace flopsmith::tuner {
namespace {

struct Entry {
  std::string event;
  Point point;
  std::optional<double> cost;  ///< Absent for an unusable point.
};

void describe(JsonFields& fields, Entry& entry) {
  fields.required("event", entry.event);
  fields.required("point", entry.point);
  fields.optional("cost", entry.cost);
}

std::map<Point, Entry> last_entries(const std::filesystem::path& path) {
  std::map<Point, Entry> last;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    try {
      Entry entry;
      decode(ParsedJson(line, "the journal").root(), entry);
      last[entry.point] = entry;
    } catch (const InputError&) {
      continue;  // Cut short by a kill or a full disk.
    }
  }
  return last;
}

}  // namespace

Journal::Journal(std::filesystem::path path, bool after_crash) : path_(std::move(path)) {
  const auto last = last_entries(path_);
  std::error_code unwritable;
  create_directories(path_.parent_path(), unwritable);
  file_.open(path_, std::ios::app);
  file_ << '\n';

  const bool died_running =
      std::ranges::any_of(last, [](const auto& pair) { return pair.second.event == "running"; });
  for (const auto& [point, entry] : last) {
    if (entry.event == "done") {
      earlier_.push_back({point, entry.cost.value_or(unusable)});
    } else if (after_crash && entry.event == (died_running ? "running" : "building")) {
      done(earlier_.emplace_back(Result{point, unusable}));
    } else if (entry.event != "dropped") {
      dropped(point);
    }
  }
}

void Journal::append(std::string_view event, const Point& point, double cost) {
  Entry entry{std::string(event), point};
  if (cost > 0 && cost < unusable) entry.cost = cost;
  file_ << json_line(encode(entry)) << std::endl;
}

void Journal::remove() {
  file_.close();
  std::error_code absent;
  std::filesystem::remove(path_, absent);
}

}  // namespace flopsmith::tuner
