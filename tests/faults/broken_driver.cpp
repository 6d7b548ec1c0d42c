#include "tests/faults/effects.hpp"

namespace flopsmith::faults {
namespace {

[[gnu::constructor]] void load() {
  log("broken-driver", "is loading");
  AS_IT_LOADS();
}

}  // namespace
}  // namespace flopsmith::faults
