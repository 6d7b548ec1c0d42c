#pragma once

#include <istream>
#include <optional>
#include <set>
#include <string>

#include "bench/measure/stopwatch.hpp"

namespace flopsmith {

/// The logical processors that this process may run on.
std::set<int> own_processors();

/// How long those processors have worked since the machine started, from the text of /proc/stat.
double busy_seconds(std::istream& statistics, const std::set<int>& processors);

/// Says so if other processes took more of our processors than an idle desktop does.
std::optional<std::string> processor_caution(double their_seconds, double seconds, std::size_t processors);

/// Watches what other processes take of our processors. Our own workers count as others until they have ended
/// and been waited for.
class ProcessorUse {
 public:
  [[nodiscard]] std::optional<std::string> caution() const;

 private:
  [[nodiscard]] double others_seconds() const;

  std::set<int> processors_ = own_processors();
  double at_start_ = others_seconds();
  Stopwatch watched_;
};

}  // namespace flopsmith
