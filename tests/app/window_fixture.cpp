#include "tests/app/window_fixture.hpp"

#include <QApplication>
#include <QFileDialog>
#include <QSettings>
#include <QTest>
#include <array>
#include <clocale>
#include <cstdio>

#include "app/widgets/parts.hpp"

namespace flopsmith::app {
namespace {

namespace fs = std::filesystem;

/// The server ends when its last client, this process, does.
void start_display() {
  std::FILE* server =
      popen("exec Xvfb -displayfd 1 -screen 0 1600x900x24 -nolisten tcp -terminate 2>/dev/null", "r");
  std::array<char, 16> number{};
  if (server == nullptr || std::fgets(number.data(), number.size(), server) == nullptr) {
    throw std::runtime_error("cannot start Xvfb");
  }
  qputenv("DISPLAY", ':' + QByteArray(number.data()).trimmed());
  qputenv("QT_QPA_PLATFORM", "xcb");
  qputenv("QT_XCB_GL_INTEGRATION", "none");
  static int count = 1;
  static std::string name = "app_tests";
  static char* words = name.data();
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  new QApplication(count, &words);
}

}  // namespace

std::vector<std::string> column_of(const SheetView& view, int column) {
  std::vector<std::string> texts;
  texts.reserve(view.lines_shown());
  for (int row = 0; row < view.model()->rowCount(); ++row) {
    texts.push_back(view.model()->index(row, column).data().toString().toStdString());
  }
  return texts;
}

void Desktop::SetUp() {
  folder =
      fs::path(std::getenv("XDG_CACHE_HOME")) / testing::UnitTest::GetInstance()->current_test_info()->name();
  fs::create_directories(folder / "vendors");
  fs::copy("/etc/OpenCL/vendors/pocl.icd", folder / "vendors");
  set_variables(
      {{"XDG_DATA_HOME", folder}, {"OCL_ICD_VENDORS", folder / "vendors/"}, {"CUDA_VISIBLE_DEVICES", ""}});
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder.c_str());
  if (qApp == nullptr) start_display();
}

void Desktop::TearDown() {
  window.reset();
  for (const auto& [name, value] : former_variables_) {
    value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
  }
  std::setlocale(LC_ALL, "C");
}

void Desktop::set_variables(const std::map<std::string, std::string>& variables) {
  for (const auto& [name, value] : variables) {
    const char* former = std::getenv(name.c_str());
    former_variables_.try_emplace(name, former != nullptr ? std::optional(former) : std::nullopt);
    setenv(name.c_str(), value.c_str(), 1);
  }
}

void Desktop::start() {
  prepare_application();
  window = std::make_unique<Window>();
  window->show();
  window->activateWindow();
  ASSERT_TRUE(eventually([&] {
    return window->isActiveWindow() && all_text().find("Looking for devices") == std::string::npos &&
           window->findChild<QWidget*>("suite/peak") != nullptr;
  }));
}

void Desktop::choose(const QString& suite) {
  press("Ctrl+,");
  for (const QString other : {"peak", "tensor", "gemm"}) {
    if (other != suite) click("suite/" + other);
  }
  click("type/float");
  click("settings/quick");
  type("settings/shapes", "64");
}

void Desktop::run_to_end() {
  click("run");
  ASSERT_TRUE(window->measuring());
  ASSERT_TRUE(eventually([&] { return !window->measuring(); }));
}

void Desktop::open(const std::vector<std::string>& files) {
  window->open(files);
  ASSERT_TRUE(eventually([&] { return window->runs().size() == files.size(); }));
}

void Desktop::press(const char* keys) { QTest::keySequence(window.get(), QKeySequence(keys)); }

void Desktop::click(const QString& name) {
  QApplication::processEvents();
  QTest::mouseClick(&the<QWidget>(name), Qt::LeftButton);
}

void Desktop::type(const QString& name, const QString& text) {
  QTest::keyClick(&the<QWidget>(name), Qt::Key_A, Qt::ControlModifier);
  QTest::keyClicks(&the<QWidget>(name), text);
}

void Desktop::answer_dialog(const fs::path& file) {
  auto& dialog = the<QFileDialog>();
  dialog.findChild<QLineEdit*>("fileNameEdit")->setText(file.c_str());
  static_cast<QDialog&>(dialog).accept();
  window->activateWindow();
  ASSERT_TRUE(eventually([&] { return window->isActiveWindow(); }));
}

std::string Desktop::text_of(const QString& label) { return the<QLabel>(label).text().toStdString(); }

std::string Desktop::all_text() {
  std::string text;
  QApplication::processEvents();
  for (const QLabel* label : window->findChildren<QLabel*>()) {
    if (label->isVisible()) text += label->text().toStdString() + '\n';
  }
  return text;
}

bool Desktop::eventually(const std::function<bool()>& holds) { return QTest::qWaitFor(holds, 300'000); }

std::string Desktop::output_of(const QString& program, const QStringList& arguments) {
  QProcess process;
  process.start(program, arguments);
  process.waitForFinished(-1);
  EXPECT_EQ(process.exitCode(), 0) << process.readAllStandardError().toStdString();
  return process.readAllStandardOutput().toStdString();
}

std::string Desktop::bench(const QStringList& arguments) {
  return output_of(QApplication::applicationDirPath() + "/bench", arguments);
}

}  // namespace flopsmith::app
