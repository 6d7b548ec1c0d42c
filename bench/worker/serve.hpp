#pragma once

#include <span>

#include "bench/suites/suite.hpp"

namespace flopsmith {

/// Makes this process a worker: it answers the requests on its standard input until its parent is gone.
/// Throws InputError if no supervisor started it.
[[noreturn]] void serve(std::span<const Suite> suites);

}  // namespace flopsmith
