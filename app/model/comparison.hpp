#pragma once

#include <string>
#include <vector>

#include "app/model/overview.hpp"
#include "app/model/sheet.hpp"

// What `bench compare` and the dataset say of runs, as the window shows it.
namespace flopsmith::app {

struct NamedRun {
  std::string name;
  RunPointer run;
};

struct Compared {
  std::string title;
  std::string facts;
  std::vector<std::string> differences;
  std::string legend;
  Sheet sheet;
};

/// A line for each case.
Compared compared(const NamedRun& before, const NamedRun& after);

/// A line for each card, with those that stand out first.
Compared outliers_among(const std::vector<NamedRun>& runs);
/// The same for more files than could be kept. Those that cannot be read add to `errors`.
Compared outliers_among(const std::vector<std::string>& files, std::vector<std::string>& errors);

/// How the subject stands against the same device in a dataset's snapshot, if that has it.
std::optional<Remark> standing_of(const Subject& subject, std::string_view snapshot);

}  // namespace flopsmith::app
