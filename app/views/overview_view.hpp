#pragma once

#include "app/model/overview.hpp"
#include "app/widgets/parts.hpp"
#include "app/widgets/plot_widget.hpp"

namespace flopsmith::app {

/// Each device's headline figures and findings, beside one plot.
class OverviewView : public QWidget {
 public:
  OverviewView();
  void show_overviews(const std::vector<Overview>& overviews, const Plots& plots = {});

  /// All of it, however far it scrolls.
  [[nodiscard]] QWidget* page() const { return area_->widget(); }

 private:
  void resizeEvent(QResizeEvent* event) override;
  void fit_plot();

  QBoxLayout* figures_ = down({}, 10);
  QBoxLayout* remarks_ = down({}, 10);
  PlotWidget* plot_ = new PlotWidget;
  QScrollArea* area_;
};

}  // namespace flopsmith::app
