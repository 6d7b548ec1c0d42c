#pragma once

#include <boost/algorithm/string/replace.hpp>

#include "bench/runtime/queue.hpp"
#include "bench/suites/suite.hpp"

namespace flopsmith {

/// A real device that poses as another, spoils the source that it builds, or misreports time.
class AlteredDevice : public Device {
 public:
  explicit AlteredDevice(Device& real) : description(real.info()), real_(real) {}

  DeviceInfo description;
  std::string replace;
  std::string with;
  double timer_scale = 1;
  int sources_altered = 0;

  [[nodiscard]] const DeviceInfo& info() const override { return description; }
  std::unique_ptr<Buffer> allocate(std::size_t bytes) override { return real_.allocate(bytes); }
  std::unique_ptr<Queue> open_queue() override { return real_.open_queue(); }
  void* native_queue() override { return real_.native_queue(); }

  std::unique_ptr<Program> build(const Source& source) override {
    Source altered = source;
    if (!replace.empty()) boost::replace_all(altered.text, replace, with);
    if (altered.text != source.text) ++sources_altered;
    return real_.build(altered);
  }

  std::optional<double> time(const Enqueue& work) override {
    return real_.time(work).value_or(0) * timer_scale;
  }

 private:
  Device& real_;
};

/// Plans a suite for one device and runs it in this process.
inline std::vector<Row> run_suite(std::string_view name, Device& device, const Settings& settings) {
  struct LocalSession : Session {
    Device* only = nullptr;
    std::vector<Row> rows;
    Device& device(int /*index*/) override { return *only; }
    void working_on(const Row& /*row*/, std::optional<double> /*patience*/) override {}
    void note(const std::string& /*text*/) override {}
    void finish(const Row& row) override { rows.push_back(row); }
  } session;
  session.only = &device;
  const Suite& suite = *std::ranges::find(known_suites(), name, &Suite::name);
  for (const Case& next : suite.plan({{device.info()}, {}}, settings)) {
    Attempt attempt;
    for (const Row& row : next.rows)
      (row.status == Status::skipped ? session.rows : attempt.rows).push_back(row);
    if (!attempt.rows.empty()) next.run(session, attempt);
  }
  return session.rows;
}

}  // namespace flopsmith
