#pragma once

#include <QProcess>
#include <functional>
#include <string>
#include <vector>

#include "results/stream.hpp"

// The window's only way to a device: the `bench` beside it, as a child.
namespace flopsmith::app {

struct Answer {
  std::string out;
  std::string complaint;  ///< Its error message, or why it did not run.
  std::string remarks;    ///< All that it wrote to stderr.
  bool ok = false;
};

/// `answered` is called later, unless `owner` is gone by then, which also ends `bench`.
void ask_bench(QObject* owner, const std::vector<std::string>& arguments,
               const std::function<void(const Answer&)>& answered);

/// Runs a measuring command. It lets each case start only once the window has drawn what came before.
class Measurer : public QObject {
 public:
  ~Measurer() override;

  void start(const Settings& settings);
  /// `bench` saves its rows first.
  void stop();
  [[nodiscard]] bool running() const { return process_ != nullptr; }

  std::function<void(const stream::Event&)> on_event;
  /// With what went wrong, if anything did but the run's own cases.
  std::function<void(const std::string& complaint)> on_end;

 private:
  void read_events();

  QProcess* process_ = nullptr;
  bool stopping_ = false;
  std::string unreadable_;
};

}  // namespace flopsmith::app
