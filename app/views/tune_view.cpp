#include "app/views/tune_view.hpp"

#include "app/views/settings_panel.hpp"

namespace flopsmith::app {

TuneView::TuneView(const std::function<void()>& tune) {
  QBoxLayout* types = across({}, 3);
  for (const QString type : {"float", "double", "half", "bfloat16", "tf32"}) {
    QPushButton* choice = chip("tune/" + type, type, type == "float");
    choice->setMinimumWidth(fontMetrics().horizontalAdvance("bfloat16") + 14);
    types_.addButton(choice);
    types->addWidget(choice);
  }
  const auto named = [](const QString& name, QWidget* field) {
    auto* caption = new QLabel(name);
    caption->setBuddy(field);
    field->setFixedWidth(field->fontMetrics().horizontalAdvance("8192x64x1024") + 20);
    return across({caption, field}, 6);
  };
  budget_->setSuffix(" s");
  QPushButton* start = button("&Tune", tune, "primary");
  start->setObjectName("tune");
  start->setMinimumWidth(90);
  controls_ = frame(across({types, named("S&ize", shapes_), named("Bud&get", budget_), stretch, start}, 16));
  setLayout(
      down({label("Searches for the fastest GEMM kernel on the selected devices, and stores it for later "
                  "runs. The budget is for each device.",
                  Role::muted),
            controls_,
            {plot_, 1}},
           10, 12));
  setFocusProxy(start);
}

Settings TuneView::settings() const {
  const QAbstractButton* type = types_.checkedButton();
  return {.suites = {"tune"},
          .types = {type != nullptr ? type->text().toStdString() : "float"},
          .gemm = {.shapes = shapes_in(*shapes_)},
          .tune = {.budget_seconds = static_cast<double>(budget_->value())}};
}

void TuneView::show_progress(const TuningPlot& progress) { plot_->show_plot(progress.plot()); }

}  // namespace flopsmith::app
