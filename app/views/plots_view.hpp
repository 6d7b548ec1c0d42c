#pragma once

#include <QListWidget>
#include <set>

#include "app/widgets/parts.hpp"
#include "app/widgets/plot_widget.hpp"

namespace flopsmith::app {

/// The list of plots, and the one that is chosen from it.
class PlotsView : public QWidget {
 public:
  PlotsView();
  void show_subjects(const Subjects& subjects);

  [[nodiscard]] const Plot& current() const { return plot_->plot(); }

 private:
  void list_plots();
  void show_chosen();

  Subjects subjects_;
  std::set<std::string> hidden_;  ///< Subjects, by label.
  Plots plots_;
  QString chosen_;  ///< It survives a run that lacks that plot, or has not reached it yet.
  QListWidget* list_ = new QListWidget;
  QBoxLayout* toggles_ = down({}, 3);
  PlotWidget* plot_ = new PlotWidget;
};

}  // namespace flopsmith::app
