#include "app/views/plots_view.hpp"

#include <QScrollBar>

#include "app/widgets/theme.hpp"

namespace flopsmith::app {
namespace {

constexpr int plot_number = Qt::UserRole;
constexpr std::size_t most_toggles = 16;

QString key_of(const Plot& plot) { return qt(plot.group + ": " + plot.variant); }

}  // namespace

PlotsView::PlotsView() {
  list_->setObjectName("plots");
  list_->setAccessibleName("Plots");
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setUniformItemSizes(true);
  connect(list_, &QListWidget::currentItemChanged, [this](const QListWidgetItem* item) {
    if (item == nullptr) return;
    show_chosen();
    chosen_ = key_of(current());
  });
  QWidget* side = frame(down({{list_, 1}, toggles_}));
  side->setFixedWidth(QFontInfo(font()).pixelSize() * 16);
  setLayout(across({side, {plot_, 1}}, 8, 12));
  setFocusProxy(list_);
}

void PlotsView::show_subjects(const Subjects& subjects) {
  subjects_ = subjects;
  clear(toggles_);
  if (subjects.size() < 2 || subjects.size() > most_toggles) {
    hidden_.clear();
  } else {
    toggles_->addWidget(label("Show", Role::caption));
    for (const Subject& subject : subjects) {
      const QString name =
          fontMetrics().elidedText(qt(subject.label), Qt::ElideRight, list_->parentWidget()->width() - 8);
      QPushButton* toggle = button(
          QString(name).replace('&', "&&"),
          [this, name = subject.label] {
            if (hidden_.erase(name) == 0) hidden_.insert(name);
            list_plots();
          },
          "chip");
      toggle->setCheckable(true);
      toggle->setChecked(!hidden_.contains(subject.label));
      toggles_->addWidget(toggle);
    }
  }
  list_plots();
}

void PlotsView::list_plots() {
  Subjects shown = subjects_;
  std::erase_if(shown, [&](const Subject& subject) { return hidden_.contains(subject.label); });
  plots_ = plots_of(shown);

  const QSignalBlocker quiet(list_);
  const int top = list_->verticalScrollBar()->value();
  list_->clear();
  int chosen_row = 1;
  for (std::size_t i = 0; i < plots_.size(); ++i) {
    if (i == 0 || plots_[i].group != plots_[i - 1].group) {
      auto* heading = new QListWidgetItem(qt(plots_[i].group), list_);
      heading->setFlags(Qt::NoItemFlags);
      heading->setFont(sized_font(0.92, true));
    }
    auto* item = new QListWidgetItem("  " + qt(plots_[i].variant), list_);
    item->setData(plot_number, qulonglong{i});
    item->setToolTip(tooltip(plots_[i].title));
    if (key_of(plots_[i]) == chosen_) chosen_row = list_->count() - 1;
  }
  list_->setCurrentRow(chosen_row);
  list_->verticalScrollBar()->setValue(top);
  show_chosen();
}

void PlotsView::show_chosen() {
  if (const QListWidgetItem* item = list_->currentItem()) {
    plot_->show_plot(plots_.at(item->data(plot_number).toULongLong()));
  } else {
    plot_->show_plot({.title = "Nothing to plot yet", .explanation = "Press Run, or open a result file."});
  }
}

}  // namespace flopsmith::app
