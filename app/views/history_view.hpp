#pragma once

#include <QThreadPool>
#include <QTimer>
#include <map>

#include "app/widgets/parts.hpp"
#include "app/widgets/sheet_view.hpp"

namespace flopsmith::app {

/// The stored runs. Their files are read on another thread, once each.
class HistoryView : public QWidget {
 public:
  explicit HistoryView(const std::function<void(const std::vector<std::string>& files)>& open);
  ~HistoryView() override;

  /// Lists the folder again, and reads what is new or has changed.
  void refresh();
  /// Reads no more until the next `refresh`.
  void pause() { reader_.clear(); }

 private:
  struct Known {
    qint64 changed = 0;
    Line line;
  };
  void show_known();

  std::vector<std::string> files_;
  std::map<std::string, Known> known_;
  SheetView* runs_ = new SheetView;
  QLabel* count_ = label("", Role::muted);
  QTimer soon_;
  QThreadPool reader_;
};

}  // namespace flopsmith::app
