#include "bench/memory/copy.hpp"

namespace flopsmith::memory {

Copy::Copy(Streamer& streamer, Buffer& from, std::int64_t bytes)
    : to(streamer.allocate(bytes)),
      route(streamer.fastest(bytes, copy_global, {&from, to.get()})),
      launch(streamer.bind(copy_global(route), {&from, to.get()})) {
  streamer.fill(*to, bytes, Pattern::poison);
}

std::optional<std::string> Copy::fault(Streamer& streamer) {
  if (!streamer.holds_data(*to, route.bytes)) return "not every word was copied right";
  if (!launch.all_blocks_ran()) return blocks_missing;
  return std::nullopt;
}

}  // namespace flopsmith::memory
