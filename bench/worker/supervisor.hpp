#pragma once

#include <string>

#include "bench/worker/child.hpp"
#include "bench/worker/plan.hpp"

namespace flopsmith {

/// Hears how a run goes. Its calls share the processor with the worker, so they should be brief.
class RunObserver {
 public:
  virtual ~RunObserver() = default;
  virtual void case_started(const Card& card, const Case& next) = 0;
  virtual void sign_of_life() = 0;
  virtual void noted(const std::string& text) = 0;
  /// Before a card, such as that another run is measuring it.
  virtual void held_up(const std::string& text) { noted(text); }
  virtual void improved(double /*gflops*/, int /*kernels_tried*/) {}
  virtual void row_ended(const Row& row) = 0;
};

/// Ends each row of the plan exactly once, whatever its workers do. Throws Stopped.
void supervise(const Plan& plan, const Settings& settings, RunObserver& observer,
               const CommandWords& worker = own_worker_command());

}  // namespace flopsmith
