#include "bench/suites/suite.hpp"

namespace flopsmith {

std::span<const Suite> known_suites() { return {}; }

}  // namespace flopsmith
