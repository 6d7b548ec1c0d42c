#include "app/views/overview_view.hpp"

#include <QGridLayout>
#include <algorithm>

#include "app/widgets/tile_widget.hpp"
#include "results/text.hpp"

namespace flopsmith::app {
namespace {

constexpr int margin = 14;
constexpr int gap = 10;

/// More would make the page slow to build, and nobody reads that far.
constexpr std::size_t most_overviews = 16;
constexpr std::size_t most_remarks = 40;

QLayout* heading_of(const Overview& overview) {
  QLabel* title = label(shortened(overview.title, 200), Role::title);
  title->setObjectName("title");
  QBoxLayout* line = across({{title, 1}}, 12);
  if (!overview.verdict.empty()) {
    QLabel* verdict = label((overview.tone == Tone::good ? "\u2713 " : "") + overview.verdict, Role::pill);
    verdict->setObjectName("verdict");
    verdict->setProperty("tone", static_cast<int>(overview.tone));
    verdict->setToolTip("A figure is shown only after the kernel's output has been checked");
    line->addWidget(verdict, 0, Qt::AlignTop);
  }
  return down({line, label(overview.facts, Role::small)}, 2);
}

QLayout* grid_of(const std::vector<Tile>& tiles) {
  const int columns = tiles.size() == 4 || (tiles.size() > 6 && tiles.size() != 9) ? 4 : 3;
  auto* grid = new QGridLayout;
  grid->setSpacing(10);
  for (int column = 0; column < columns; ++column) grid->setColumnStretch(column, 1);
  for (int i = 0; const Tile& tile : tiles) {
    grid->addWidget(tile_widget(tile), i / columns, i % columns);
    ++i;
  }
  return grid;
}

QWidget* widget_of(const Remark& remark) {
  QBoxLayout* lines = down({label(shortened(remark.text, 1000))}, 2);
  if (!remark.evidence.empty()) lines->addWidget(label(shortened(remark.evidence, 1000), Role::small));
  lines->setContentsMargins(12, 0, 0, 0);
  QWidget* made = frame(lines, remark.warns ? "warning" : "remark");
  for (QLabel* text : made->findChildren<QLabel*>()) text->setTextInteractionFlags(Qt::TextSelectableByMouse);
  return made;
}

}  // namespace

OverviewView::OverviewView() {
  QWidget* card = frame(down({remarks_, stretch}, 0, 14), "card");
  QBoxLayout* lower = across({{plot_, 3}, {card, 2}}, 10);
  lower->setAlignment(plot_, Qt::AlignTop);
  area_ = scrolling(down({figures_, lower, stretch}, gap, margin));
  setLayout(down({area_}));
  show_overviews({{.title = "Looking for devices\u2026"}});
}

void OverviewView::show_overviews(const std::vector<Overview>& overviews, const Plots& plots) {
  clear(figures_);
  clear(remarks_);
  for (std::size_t i = 0; i < std::min(overviews.size(), most_overviews); ++i) {
    const Overview& overview = overviews[i];
    if (i > 0) figures_->addSpacing(gap);
    figures_->addLayout(heading_of(overview));
    figures_->addLayout(grid_of(overview.tiles));
    if (overview.remarks.empty()) continue;
    if (!plots.empty())
      remarks_->addWidget(label(overviews.size() > 1 ? overview.title : "Findings", Role::heading));
    for (std::size_t j = 0; j < std::min(overview.remarks.size(), most_remarks); ++j) {
      remarks_->addWidget(widget_of(overview.remarks[j]));
    }
  }
  remarks_->parentWidget()->setVisible(remarks_->count() > 0);
  plot_->setVisible(!plots.empty());
  if (!plots.empty()) plot_->show_plot(plots.front());
  fit_plot();
}

void OverviewView::resizeEvent(QResizeEvent* /*event*/) { fit_plot(); }

/// The plot ends with the window, however long the findings beside it are.
void OverviewView::fit_plot() {
  for (QWidget* added : page()->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
    if (!added->testAttribute(Qt::WA_WState_ExplicitShowHide)) added->show();  // Or it would not count yet.
  }
  const int least = plot_->plot().curves.size() > 4 ? 440 : 280;
  const int above = figures_->heightForWidth(width() - 2 * margin);
  plot_->setFixedHeight(
      std::clamp(height() - above - 2 * margin - gap, least, std::max(least, width() * 2 / 5)));
}

}  // namespace flopsmith::app
