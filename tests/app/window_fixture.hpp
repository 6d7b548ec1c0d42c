#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "app/widgets/sheet_view.hpp"
#include "app/window.hpp"

namespace flopsmith::app {

std::vector<std::string> column_of(const SheetView& view, int column);

/// Drives the real window on a display of its own, with the real `bench` on PoCL.
class Desktop : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// For this test and the programs that it starts.
  void set_variables(const std::map<std::string, std::string>& variables);

  /// Opens the window, and waits until it knows the devices. Only PoCL's is listed.
  void start();
  /// Chooses the settings for a short run of `suite` in float.
  void choose(const QString& suite);
  void run_to_end();
  void open(const std::vector<std::string>& files);

  void press(const char* keys);
  void click(const QString& name);
  void type(const QString& name, const QString& text);
  /// Names a file in the dialog that is open.
  void answer_dialog(const std::filesystem::path& file);
  std::string text_of(const QString& label);
  /// Of every label that is visible.
  std::string all_text();

  template <class Widget>
  Widget& the(const QString& name = {}) {
    // Widgets of ours have no meta-object, so Qt cannot tell their classes.
    for (QWidget* widget : window->findChildren<QWidget*>(name)) {
      auto* found = dynamic_cast<Widget*>(widget);
      if (found != nullptr && (!name.isEmpty() || widget->isVisible())) return *found;
    }
    throw std::runtime_error("the window has no such widget: " + name.toStdString());
  }

  /// The limit is far above any real wait, and only keeps a failure from hanging the test.
  static bool eventually(const std::function<bool()>& holds);
  static std::string output_of(const QString& program, const QStringList& arguments);
  static std::string bench(const QStringList& arguments);

  std::filesystem::path folder;
  std::unique_ptr<Window> window;

 private:
  std::map<std::string, std::optional<std::string>> former_variables_;
};

}  // namespace flopsmith::app
