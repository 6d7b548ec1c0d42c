#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace flopsmith {

/// Compiled kernels on disk, shared by threads and processes. The least recently used make room for new ones.
/// A damaged entry or an unwritable directory costs only a compilation.
class KernelCache {
 public:
  /// Everything that decides the binary: compiler, target, options and source.
  using Key = std::vector<std::string>;

  /// `folder` is relative to `cache_directory()`.
  explicit KernelCache(std::string folder = "kernels", std::uintmax_t max_bytes = 512 << 20);

  [[nodiscard]] std::optional<std::string> load(const Key& key) const;
  void store(const Key& key, std::string_view binary) const;

 private:
  [[nodiscard]] std::filesystem::path entry(const Key& key) const;

  std::string folder_;
  std::uintmax_t max_shard_bytes_;
};

}  // namespace flopsmith
