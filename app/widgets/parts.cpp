#include "app/widgets/parts.hpp"

#include <QFileDialog>
#include <QMessageBox>
#include <QSettings>

#include "app/widgets/theme.hpp"
#include "results/error.hpp"
#include "results/text.hpp"

namespace flopsmith::app {
namespace {

template <class Control, class Value>
Control* remembered(Control* control, const QString& name, void (Control::*changed)(Value)) {
  control->setObjectName(name);
  QObject::connect(control, changed, [name](Value value) { QSettings().setValue(name, value); });
  return control;
}

QBoxLayout* box(QBoxLayout::Direction direction, std::initializer_list<Item> items, int spacing, int margin) {
  auto* layout = new QBoxLayout(direction);
  layout->setSpacing(spacing);
  layout->setContentsMargins(margin, margin, margin, margin);
  for (const Item& item : items) {
    if (item.widget != nullptr) {
      layout->addWidget(item.widget, item.stretch);
    } else if (item.layout != nullptr) {
      layout->addLayout(item.layout, item.stretch);
    } else {
      layout->addStretch(item.stretch);
    }
  }
  return layout;
}

}  // namespace

QString qt(const std::string& text) { return QString::fromStdString(printable_lines(text)); }

QString tooltip(const std::string& text) {
  if (text.empty()) return {};
  std::string lines;
  for (const QString& line : qt(text).split('\n')) lines += wrapped("", line.toStdString(), 90);
  return "<p style='white-space:pre'>" + qt(lines).trimmed().toHtmlEscaped() + "</p>";
}

QLabel* label(const std::string& text, Role role) {
  struct Look {
    const char* name;
    double scale;
    bool bold;
  };
  constexpr std::array looks{Look{"body", 1, false},     Look{"muted", 1, false},
                             Look{"small", 0.92, false}, Look{"caption", 0.92, true},
                             Look{"heading", 1.2, true}, Look{"title", 1.7, true},
                             Look{"pill", 1, true}};
  const Look& look = looks.at(static_cast<std::size_t>(role));
  auto* made = new QLabel;
  made->setTextFormat(Qt::PlainText);
  made->setText(qt(text));
  made->setProperty("role", look.name);
  made->setFont(sized_font(look.scale, look.bold));
  made->setWordWrap(role != Role::pill);
  if (made->wordWrap()) made->setMinimumWidth(1);  // One long word must not widen the window.
  return made;
}

QPushButton* button(const QString& text, const std::function<void()>& pressed, const char* role) {
  auto* made = new QPushButton(text);
  made->setProperty("role", role);
  made->setAutoDefault(true);  // So that Enter presses it too.
  QObject::connect(made, &QPushButton::clicked, pressed);
  return made;
}

QPushButton* chip(const QString& name, const QString& text, bool at_first) {
  auto* made = new QPushButton(text);
  made->setProperty("role", "chip");
  made->setCheckable(true);
  made->setChecked(QSettings().value(name, at_first).toBool());
  remembered<QAbstractButton>(made, name, &QAbstractButton::toggled);
  return made;
}

QLineEdit* text_field(const QString& name, const QString& when_empty) {
  auto* made = new QLineEdit(QSettings().value(name).toString());
  made->setPlaceholderText(when_empty);
  return remembered(made, name, &QLineEdit::textChanged);
}

QSpinBox* number_field(const QString& name, int at_first, int most, const QString& at_zero) {
  auto* made = new QSpinBox;
  made->setButtonSymbols(QSpinBox::NoButtons);
  made->setCorrectionMode(QSpinBox::CorrectToNearestValue);
  made->setRange(at_zero.isEmpty() ? 1 : 0, most);
  made->setSpecialValueText(at_zero);
  made->setValue(QSettings().value(name, at_first).toInt());
  return remembered(made, name, &QSpinBox::valueChanged);
}

QBoxLayout* across(std::initializer_list<Item> items, int spacing, int margin) {
  return box(QBoxLayout::LeftToRight, items, spacing, margin);
}

QBoxLayout* down(std::initializer_list<Item> items, int spacing, int margin) {
  return box(QBoxLayout::TopToBottom, items, spacing, margin);
}

QWidget* frame(QLayout* layout, const char* name) {
  auto* made = new QWidget;
  made->setObjectName(name);
  made->setLayout(layout);
  return made;
}

QScrollArea* scrolling(QLayout* layout) {
  auto* area = new QScrollArea;
  area->setWidgetResizable(true);
  area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  area->setWidget(frame(layout, "content"));
  return area;
}

void clear(QLayout* layout) {
  while (QLayoutItem* item = layout->takeAt(0)) {
    if (item->layout() != nullptr) clear(item->layout());
    delete item->widget();
    delete item;
  }
}

void save_as(QWidget* parent, const QString& title, const QString& suggested_name,
             const std::function<void(const std::string& path)>& write) {
  const QString suffix = QFileInfo(suggested_name).suffix();
  auto* dialog = new QFileDialog(parent, title, {}, "*." + suffix);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(suffix);
  dialog->selectFile(suggested_name);
  QObject::connect(dialog, &QFileDialog::fileSelected, parent, [parent, write](const QString& path) {
    try {
      write(QFile::encodeName(path).toStdString());
    } catch (const InputError& error) {
      auto* message =
          new QMessageBox(QMessageBox::Warning, "Not saved", qt(error.what()), QMessageBox::Ok, parent);
      message->setTextFormat(Qt::PlainText);
      message->setAttribute(Qt::WA_DeleteOnClose);
      message->open();
    }
  });
  dialog->open();
}

}  // namespace flopsmith::app
