#pragma once

#include "app/model/comparison.hpp"
#include "app/widgets/parts.hpp"
#include "app/widgets/sheet_view.hpp"

namespace flopsmith::app {

/// Two runs case by case, or the outliers among more.
class CompareView : public QWidget {
 public:
  CompareView();

  /// Of two, the one that started first is the one before.
  void show_runs(std::vector<NamedRun> runs);
  void show_compared(Compared compared);

 private:
  void show_pair();
  void show_selected();

  std::vector<NamedRun> runs_;
  QLabel* title_ = label("", Role::heading);
  QLabel* facts_ = label("", Role::small);
  QLabel* differences_ = label("");
  QPushButton* swap_;
  QLabel* legend_ = label("", Role::small);
  SheetView* lines_ = new SheetView;
  QLabel* details_ = label("");
  QWidget* table_;
};

}  // namespace flopsmith::app
