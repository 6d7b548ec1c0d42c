#include "app/window.hpp"

#include <QApplication>
#include <QDragEnterEvent>
#include <QFile>
#include <QMimeData>
#include <QSettings>
#include <QTimer>

#include "app/model/words.hpp"
#include "app/views/history_view.hpp"
#include "app/views/overview_view.hpp"
#include "app/views/plots_view.hpp"
#include "app/views/side_bar.hpp"
#include "app/views/table_view.hpp"
#include "app/views/tune_view.hpp"
#include "app/widgets/theme.hpp"
#include "results/json.hpp"
#include "results/report/phrases.hpp"
#include "results/text.hpp"

namespace flopsmith::app {
namespace {

/// No more could be told apart in a plot.
constexpr std::size_t most_overlaid = 16;

std::vector<std::string> files_in(const QMimeData& dropped) {
  std::vector<std::string> files;
  for (const QUrl& url : dropped.urls()) {
    if (url.isLocalFile()) files.push_back(QFile::encodeName(url.toLocalFile()).toStdString());
  }
  return files;
}

}  // namespace

void prepare_application() {
  QApplication::setOrganizationName("flopsmith");
  QApplication::setApplicationName("flopsmith");
  QApplication::setDesktopFileName("flopsmith");
  QApplication::setWindowIcon(application_icon());
  QApplication::setStyle("Fusion");
  // Figures read as they do in the files and in a terminal.
  QLocale::setDefault(QLocale::c());
  apply_theme(static_cast<Shade>(QSettings().value("view/shade").toInt()));
}

Window::Window()
    : side_bar_(new SideBar([this] { run_or_stop(); },
                            [this] {
                              if (runs_.empty()) mark_stale();
                              enable_actions();
                            })),
      overview_(new OverviewView),
      plots_(new PlotsView),
      table_(new TableView),
      tune_(new TuneView([this] { measure([this] { return tune_->settings(); }); })),
      history_(new HistoryView([this](const std::vector<std::string>& files) { open(files); })),
      complaint_(label("")) {
  tabs_->addTab(overview_, "Overview");
  tabs_->addTab(plots_, "Plots");
  tabs_->addTab(table_, "Table");
  tabs_->addTab(tune_, "Tune");
  tabs_->addTab(history_, "History");
  connect(tabs_, &QTabWidget::currentChanged, this, [this] {
    stale_.insert(history_);  // Another program may have added to it.
    renew(tabs_->currentWidget());
    enable_actions();
  });
  complaint_->setObjectName("complaint");
  complaint_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  banner_ = frame(across({{complaint_, 1}, button("&Dismiss", [this] { complain(""); })}, 12, 8), "banner");
  setCentralWidget(frame(across({side_bar_, {down({banner_, {tabs_, 1}}, 0), 1}}, 0)));
  complain("");

  measurer_.on_event = [this](const stream::Event& event) { hear(event); };
  measurer_.on_end = [this](const std::string& complaint) { end_measuring(complaint); };
  reader_.setMaxThreadCount(1);
  add_menus();
  setAcceptDrops(true);
  show_runs({});
  if (!restoreGeometry(QSettings().value("view/geometry").toByteArray())) resize(1280, 720);
  QTimer::singleShot(0, this, [this] { find_devices(); });
}

Window::~Window() { tabs_->disconnect(this); }

void Window::open(const std::vector<std::string>& files, bool overlay) {
  if (files.size() + (overlay ? runs_.size() : 0) > most_overlaid) {
    return complain("At most " + counted(most_overlaid, "run") + " can be overlaid.");
  }
  reader_.start([this, files, overlay] {
    std::vector<RunPointer> read;
    std::vector<std::string> errors;
    for (const std::string& file : files) {
      try {
        read.push_back(std::make_shared<const Run>(read_run(file)));
      } catch (const std::exception& error) {
        if (errors.size() < 4) errors.push_back(shortened(error.what(), 400));
      }
    }
    QMetaObject::invokeMethod(this, [this, read, errors, overlay] {
      if (measuring()) return complain("Files can be opened once the run has ended or been stopped.");
      complain(report::listed(errors, "\n"));
      if (read.empty()) return;
      std::vector<RunPointer> runs = overlay ? runs_ : std::vector<RunPointer>{};
      runs.insert(runs.end(), read.begin(), read.end());
      show_runs(runs);
      side_bar_->show_status("");
      if (tabs_->currentWidget() == history_ || tabs_->currentWidget() == tune_)
        tabs_->setCurrentWidget(overview_);
    });
  });
}

void Window::show_runs(std::vector<RunPointer> runs) {
  runs_ = std::move(runs);
  subjects_ = subjects_of(runs_);
  const std::string shown = runs_.size() > 1 ? counted(runs_.size(), "run")
                            : runs_.empty()  ? ""
                                             : date_of(*runs_[0]);
  setWindowTitle(qt(report::listed({shown, "Flopsmith"}, " \u2013 ")));
  mark_stale();
  enable_actions();
}

void Window::mark_stale() {
  stale_.insert({overview_, plots_, table_, tune_});
  renew(tabs_->currentWidget());
}

void Window::renew(QWidget* view) {
  if (stale_.erase(view) == 0) return;
  if (view == plots_) plots_->show_subjects(subjects_);
  if (view == table_) table_->show_subjects(subjects_);
  if (view == tune_) tune_->show_progress(tuning_);
  if (view == history_ && !measuring()) history_->refresh();
  if (view != overview_) return;

  std::vector<Overview> overviews;
  overviews.reserve(subjects_.size());
  for (const Subject& subject : subjects_) overviews.push_back(overview_of(subject));
  if (overviews.empty() && !runs_.empty() && !measuring()) {
    overviews.push_back(
        {.title = "This run has no rows", .facts = "It was stopped before its first case ended."});
  } else if (overviews.empty() && inventory_) {
    for (const Hardware& hardware : side_bar_->chosen()) {
      overviews.push_back(overview_of(hardware));
      if (measuring() || overviews.size() < side_bar_->chosen().size()) overviews.back().remarks.clear();
    }
    if (overviews.empty()) {
      overviews.push_back(hardware_of(*inventory_).empty() ? overview_of(inventory_->missing)
                                                           : Overview{.title = "Select a device to measure"});
    }
  }
  if (!overviews.empty()) overview_->show_overviews(overviews, plots_of(subjects_));
}

void Window::complain(const std::string& text) {
  complaint_->setText(qt(text.substr(0, 2000)));
  banner_->setVisible(!text.empty());
}

void Window::dragEnterEvent(QDragEnterEvent* event) {
  if (!files_in(*event->mimeData()).empty()) event->acceptProposedAction();
}

void Window::dropEvent(QDropEvent* event) {
  open(files_in(*event->mimeData()), event->modifiers().testFlag(Qt::ControlModifier));
  // With a move, the file manager would delete what was dropped.
  event->setDropAction(Qt::CopyAction);
  event->accept();
}

void Window::closeEvent(QCloseEvent* /*event*/) {
  QSettings().setValue("view/geometry", saveGeometry());
  measurer_.stop();
}

}  // namespace flopsmith::app
