#include "bench/runtime/kernel_cache.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <functional>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "results/files.hpp"

namespace flopsmith {
namespace {

namespace fs = std::filesystem;

// Entries are spread over one folder for each first digit of their name, so a store lists only a few of them.
constexpr std::uintmax_t shards = 16;
constexpr std::size_t digest_length = 36;

std::string digest(std::string_view bytes) {
  return to_string(boost::uuids::name_generator_sha1(boost::uuids::uuid{})(bytes.data(), bytes.size()));
}

void mark_used(const fs::path& entry) {
  std::error_code read_only;
  fs::last_write_time(entry, fs::file_time_type::clock::now(), read_only);
}

/// Drops the least recently used files. Other processes may be doing the same.
void trim(const fs::path& shard, std::uintmax_t max_bytes) {
  std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> files;
  std::error_code gone;
  for (const auto& file : fs::directory_iterator(shard)) {
    const auto size = file.file_size(gone);
    if (!gone) files.emplace_back(file.last_write_time(gone), size, file.path());
  }
  std::sort(files.begin(), files.end(), std::greater{});
  std::uintmax_t total = 0;
  for (const auto& [used, size, path] : files) {
    total += size;
    if (total > max_bytes) fs::remove(path, gone);
  }
}

}  // namespace

KernelCache::KernelCache(std::string folder, std::uintmax_t max_bytes)
    : folder_(std::move(folder)), max_shard_bytes_(max_bytes / shards) {}

std::optional<std::string> KernelCache::load(const Key& key) const {
  fs::path path;
  std::string content;
  try {
    path = entry(key);
    content = read_file(path, max_shard_bytes_);
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
  std::string binary = content.substr(std::min(digest_length, content.size()));
  if (!content.starts_with(digest(binary))) return std::nullopt;
  mark_used(path);
  return binary;
}

void KernelCache::store(const Key& key, std::string_view binary) const {
  if (digest_length + binary.size() > max_shard_bytes_) return;
  try {
    const fs::path path = entry(key);
    fs::create_directories(path.parent_path());
    replace_file(path, digest(binary).append(binary));
    mark_used(path);  // The time that a write leaves is too coarse to order by.
    trim(path.parent_path(), max_shard_bytes_);
  } catch (const std::runtime_error&) {
    return;  // The next run compiles it again.
  }
}

fs::path KernelCache::entry(const Key& key) const {
  std::string joined;
  for (const auto& part : key) joined += fmt::format("{}:{}", part.size(), part);
  const std::string name = digest(joined);
  return cache_directory() / folder_ / name.substr(0, 1) / name;
}

}  // namespace flopsmith
