#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "kernels/peak/peak.hpp"

namespace flopsmith::peak {

/// The content of the seeds buffer.
std::vector<std::byte> seeds(const Variant& variant);

/// What one launch adds to the output of work-item i is element i % distinct_seeds.
using Checksums = std::array<std::uint32_t, distinct_seeds>;

/// Replays the chains on the host, bit for bit.
Checksums replay(const Variant& variant, std::int64_t iterations);

}  // namespace flopsmith::peak
