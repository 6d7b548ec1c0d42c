#pragma once

#include <cstddef>
#include <string>

#include "bench/own/signature.hpp"
#include "kernels/job.hpp"

namespace flopsmith::own {

/// Sets the launch's sizes from lists such as "N,N" or "1024x768". Without a local size it takes the one that
/// the kernel requires, or else divisors of the global size that make at most `largest_default` work-items.
/// Throws InputError.
void set_geometry(Launch& launch, const Signature& kernel, const std::string& global_size,
                  const std::string& local_size, std::size_t largest_default, const Macros& macros);

/// Such as "16x16".
std::string extent_text(const Extent& extent);

}  // namespace flopsmith::own
