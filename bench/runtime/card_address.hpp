#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <boost/uuid/uuid.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <cstddef>
#include <span>
#include <string>

namespace flopsmith {

// Every back end spells these alike, so that equal text means one card.

/// Such as "0000:3b:00.0".
inline std::string pci_text(unsigned domain, unsigned bus, unsigned device, unsigned function) {
  return fmt::format("{:04x}:{:02x}:{:02x}.{:x}", domain, bus, device, function);
}

/// Empty for all zeros, which is how drivers say that they have none.
inline std::string uuid_text(std::span<const std::byte, 16> bytes) {
  boost::uuids::uuid uuid{};
  std::transform(bytes.begin(), bytes.end(), uuid.begin(), std::to_integer<unsigned char>);
  return uuid.is_nil() ? "" : to_string(uuid);
}

}  // namespace flopsmith
