#pragma once

#include <functional>
#include <string>

#include "bench/suites/suite.hpp"
#include "bench/worker/descriptor.hpp"

namespace flopsmith {

/// Keeps every other run on this machine from measuring the card, until it is destroyed or the process ends.
/// Of a CPU it takes only the cores that this process may use.
class CardLock {
 public:
  /// Waits for its turn, and tells for whom. Where locks do not work, it tells why and holds nothing.
  /// Throws Stopped.
  CardLock(const Card& card, const std::function<void(const std::string&)>& tell);

 private:
  Descriptor file_;
};

}  // namespace flopsmith
