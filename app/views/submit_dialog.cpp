#include "app/views/submit_dialog.hpp"

#include <QApplication>
#include <QDir>
#include <QRegularExpression>
#include <QSettings>
#include <QTimer>
#include <boost/algorithm/string/replace.hpp>

#include "app/widgets/theme.hpp"
#include "results/error.hpp"
#include "results/json.hpp"

namespace flopsmith::app {
namespace {

constexpr const char* remembered_destination = "submit/to";

/// A URL may hold a password or a token, which the settings file must not.
void remember(const QString& destination) {
  static const QRegularExpression credentials("^(https?://)[^/]*@",
                                              QRegularExpression::CaseInsensitiveOption);
  QSettings().setValue(remembered_destination, destination.trimmed().replace(credentials, "\\1"));
}

}  // namespace

SubmitDialog::SubmitDialog(QWidget* parent, const Run& run)
    : QDialog(parent),
      proceed_(button(
          "", [this] { proceed(); }, "primary")),
      close_(button("", [this] { reject(); })) {
  setWindowTitle("Submit this run");
  setAttribute(Qt::WA_DeleteOnClose);
  summary_->setObjectName("summary");
  shared_->setObjectName("shared");
  shared_->setAccessibleName("What will be shared");
  shared_->setReadOnly(true);
  shared_->setFont(fixed_font());
  destination_->setObjectName("destination");
  destination_->setAccessibleName("Git URL or folder");
  destination_->setPlaceholderText("Your fork of a dataset. Leave this empty to only save the cleaned file");
  destination_->setText(QSettings().value(remembered_destination).toString());
  connect(destination_, &QLineEdit::textChanged, this, [this] {
    confirmed_.clear();
    done_ = false;
    tell("");
    renew_controls();
  });
  proceed_->setObjectName("proceed");
  proceed_->setMinimumWidth(150);
  proceed_->setDefault(true);
  setLayout(down({label("Exactly this will be shared", Role::heading),
                  summary_,
                  {shared_, 1},
                  label("Git URL or folder", Role::caption),
                  destination_,
                  label("Git has no terminal here to ask for a password on. Use a credential helper, or an "
                        "SSH key in an agent.",
                        Role::small),
                  outcome_,
                  across({stretch, close_, proceed_})},
                 8, 16));
  resize(parent->size().boundedTo({1100, 900}) * 0.86);

  try {
    write_run(file_, run);
    preview("");
  } catch (const InputError& error) {
    tell(error.what(), "warning");
    renew_controls();
  }
}

/// No shell stands between the user and `bench` to expand a tilde.
std::string SubmitDialog::destination() const {
  QString typed = destination_->text().trimmed();
  if (typed.startsWith("~/")) typed.replace(0, 1, QDir::homePath());
  return typed.toStdString();
}

void SubmitDialog::preview(const std::string& destination) {
  std::vector<std::string> options{"--dry-run"};
  if (!destination.empty()) options.push_back("--to=" + destination);
  ask(options, "Checking the run\u2026", [this, destination](const Answer& answer) {
    shared_->setPlainText(qt(answer.out));
    previewed_ = true;
    confirmed_ = destination;
    // The last line says where it goes, and as whom.
    const std::size_t last = destination.empty() ? std::string::npos : answer.remarks.rfind('\n');
    summary_->setText(qt(answer.remarks.substr(0, last)));
    tell(destination.empty() ? "" : answer.remarks.substr(last + 1) + "\nShare this?");
    if (destination.empty()) return;
    busy_ = true;  // Or the second half of a double click would agree.
    QTimer::singleShot(QApplication::doubleClickInterval(), this, [this] {
      busy_ = false;
      renew_controls();
    });
  });
}

void SubmitDialog::proceed() {
  const std::string to = destination();
  if (to != confirmed_) return preview(to);
  confirmed_.clear();
  remember(destination_->text());
  // With a destination, bench prints the files again before it says what it did.
  const auto conclude = [this](const Answer& answer) {
    done_ = true;
    const std::size_t files_end = answer.out.rfind("}\n\n");
    tell(files_end == std::string::npos ? answer.out : answer.out.substr(files_end + 3));
  };
  if (to.empty()) return ask({}, "Saving\u2026", conclude);
  ask({"--to=" + to, "--yes"}, "Sending with git\u2026", conclude);
}

void SubmitDialog::ask(const std::vector<std::string>& options, const std::string& meanwhile,
                       const std::function<void(const Answer&)>& succeeded) {
  std::vector<std::string> arguments{"submit", file_};
  arguments.insert(arguments.end(), options.begin(), options.end());
  busy_ = true;
  tell(meanwhile);
  renew_controls();
  ask_bench(question_.get(), arguments, [this, succeeded](const Answer& answer) {
    busy_ = false;
    if (answer.ok) {
      succeeded(answer);
    } else {
      tell(answer.complaint.empty() ? "bench was ended before it had finished."
                                    : boost::replace_all_copy(answer.complaint, file_, "This run"),
           "warning");
    }
    renew_controls();
  });
}

void SubmitDialog::tell(const std::string& text, const char* look) {
  clear(outcome_);
  if (text.empty()) return;
  QLabel* words = label(text.substr(0, 1500));
  words->setText(words->text().trimmed());
  words->setObjectName("outcome");
  words->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
  words->setIndent(12);
  outcome_->addWidget(frame(down({words}), look));
}

void SubmitDialog::renew_controls() {
  destination_->setEnabled(previewed_ && !busy_);
  proceed_->setEnabled(previewed_ && !busy_ && !done_);
  proceed_->setText(destination().empty()          ? "&Save the file"
                    : confirmed_.empty() && !done_ ? "&Next"
                                                   : "&Share");
  close_->setText(busy_ || !confirmed_.empty() ? "Cancel" : "Close");
  destination_->setFocus();
}

}  // namespace flopsmith::app
