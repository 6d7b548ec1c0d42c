#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace flopsmith {

/// Throws InputError when the file cannot be read or is over `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// Readers see the old content or the new, never a part, even after a power cut. A link is followed, and a
/// pipe or a device is written to. The folder must exist. Throws InputError with the system's reason.
void replace_file(const std::filesystem::path& path, std::string_view content);

/// Throws the InputError that `replace_file` would, as far as it can be foreseen. Changes nothing.
void check_writable(const std::filesystem::path& path);

/// Where the history and tuned profiles live. It may not exist yet.
std::filesystem::path data_directory();

/// Holds the result file of each run that was given no other place. It may not exist yet.
inline std::filesystem::path history_directory() { return data_directory() / "history"; }

/// Where what can be rebuilt lives. It may not exist yet.
std::filesystem::path cache_directory();

}  // namespace flopsmith
