#pragma once

#include <string>
#include <string_view>

namespace flopsmith::sharing {

/// One printable line of bounded length, without the words that look like a path, a URL, an e-mail address, a
/// UUID or a PCI address. It is for text that a driver or we made. Text that the user chose is never shared.
std::string public_text(std::string_view text);

/// The same for a device's name, in which Mesa also puts the release of the kernel.
std::string public_name(std::string name);

/// Such as "Linux 6.1 x86_64". The rest of a kernel's release is whatever its builder typed.
std::string public_system(const std::string& system);

}  // namespace flopsmith::sharing
