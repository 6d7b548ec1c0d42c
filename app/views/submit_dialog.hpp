#pragma once

#include <QDialog>
#include <QPlainTextEdit>
#include <QTemporaryDir>

#include "app/bench_process.hpp"
#include "app/widgets/parts.hpp"

namespace flopsmith::app {

/// `bench submit`: shows what would be shared, and sends it only after it has also shown where, and as whom.
class SubmitDialog : public QDialog {
 public:
  SubmitDialog(QWidget* parent, const Run& run);

 private:
  [[nodiscard]] std::string destination() const;
  void preview(const std::string& destination);
  void proceed();
  void ask(const std::vector<std::string>& options, const std::string& meanwhile,
           const std::function<void(const Answer&)>& succeeded);
  void tell(const std::string& text, const char* look = "remark");
  void renew_controls();

  QTemporaryDir folder_;  ///< Holds the run, whose own file may have changed or gone since it was opened.
  std::string file_ = folder_.filePath("run.json").toStdString();
  std::unique_ptr<QObject> question_ = std::make_unique<QObject>();  ///< Owns `bench`.
  bool busy_ = false;
  bool previewed_ = false;
  bool done_ = false;
  std::string confirmed_;  ///< The destination that the user has been asked about.

  QLabel* summary_ = label("");
  QPlainTextEdit* shared_ = new QPlainTextEdit;
  QLineEdit* destination_ = new QLineEdit;
  QBoxLayout* outcome_ = down({});
  QPushButton* proceed_;
  QPushButton* close_;
};

}  // namespace flopsmith::app
