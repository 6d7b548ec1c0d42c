#pragma once

#include <QPlainTextEdit>

#include "app/widgets/parts.hpp"
#include "results/run.hpp"

namespace flopsmith::app {

/// A row's kernel in one language, to read, copy or save.
class KernelPane : public QWidget {
 public:
  explicit KernelPane(Runtime language);
  void show_kernel(const Run& run, const Row& row);

 private:
  void ask();
  void show_source(const std::string& source, const std::string& absence);

  Runtime language_;
  std::optional<Run> wanted_;  ///< With the one row that has not been asked for yet.
  bool asking_ = false;
  std::string source_;
  QPlainTextEdit* text_ = new QPlainTextEdit;
  QWidget* buttons_;
};

}  // namespace flopsmith::app
