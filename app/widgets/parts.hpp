#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>
#include <functional>
#include <string>

// The small parts that views are put together from. No text from a driver or a file becomes markup in them.
namespace flopsmith::app {

/// Printable lines.
QString qt(const std::string& text);

/// For a tooltip, which Qt would otherwise read as HTML.
QString tooltip(const std::string& text);

enum class Role { body, muted, small, caption, heading, title, pill };
QLabel* label(const std::string& text, Role role = Role::body);

/// `role` selects a look from the style sheet.
QPushButton* button(const QString& text, const std::function<void()>& pressed, const char* role = "");

/// Controls whose value is remembered between sessions, under `name`, which is also their object name.
QPushButton* chip(const QString& name, const QString& text, bool at_first = false);
QLineEdit* text_field(const QString& name, const QString& when_empty);
/// With `at_zero`, it starts at 0 and shows that text there.
QSpinBox* number_field(const QString& name, int at_first, int most, const QString& at_zero = {});

/// Its items may be widgets and layouts. A null widget is a stretch.
struct Item {
  Item(QWidget* widget, int stretch = 0) : widget(widget), stretch(stretch) {}
  Item(QLayout* layout, int stretch = 0) : layout(layout), stretch(stretch) {}
  QWidget* widget = nullptr;
  QLayout* layout = nullptr;
  int stretch;
};
inline const Item stretch{static_cast<QWidget*>(nullptr), 1};
QBoxLayout* across(std::initializer_list<Item> items, int spacing = 8, int margin = 0);
QBoxLayout* down(std::initializer_list<Item> items, int spacing = 8, int margin = 0);

/// A widget around the layout. `name` selects a look from the style sheet.
QWidget* frame(QLayout* layout, const char* name = "");
QScrollArea* scrolling(QLayout* layout);

/// Deletes all that is in it.
void clear(QLayout* layout);

/// Asks for a file's name, and writes it with `write`, which may throw InputError.
void save_as(QWidget* parent, const QString& title, const QString& suggested_name,
             const std::function<void(const std::string& path)>& write);

}  // namespace flopsmith::app
