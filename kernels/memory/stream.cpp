#include "kernels/memory/stream.hpp"

#include <fmt/core.h>

#include <bit>

#include "kernels/arithmetic.hpp"

namespace flopsmith::memory {
namespace {

constexpr std::string_view common_template =
#include "kernels/memory/common.cl.inc"
    ;
constexpr std::string_view route_template =
#include "kernels/memory/route.cl.inc"
    ;
constexpr std::string_view stream_template =
#include "kernels/memory/stream.cl.inc"
    ;

Argument number(auto value) { return static_cast<std::int32_t>(value); }

Argument bits_of(const Access& access, std::int64_t set_bytes) {
  return number(std::countr_zero(static_cast<std::uint64_t>(set_bytes / access.vector_bytes())));
}

}  // namespace

Launch Route::launch(std::string entry, const std::vector<Argument>& arguments) const {
  const std::int64_t tiles = bytes / access.tile_bytes();
  const std::int64_t teams = walk.teams(access);
  const std::int64_t run = ceil_div(tiles, teams);
  Launch launch{.entry = std::move(entry),
                .blocks = {static_cast<std::size_t>(walk.blocks), 1, 1},
                .block_size = {static_cast<std::size_t>(walk.block_size), 1, 1},
                .arguments = {number(walk.interleaved ? 1 : run), number(walk.interleaved ? teams : 1),
                              number(walk.interleaved ? tiles : run), number(tiles), BufferSlot{0}}};
  launch.arguments.insert(launch.arguments.end(), arguments.begin(), arguments.end());
  return launch;
}

std::string each_lane(std::string_view text, int width, std::string_view separator) {
  std::string all;
  for (int lane = 0; lane < width; ++lane) {
    all.append(lane == 0 ? "" : separator).append(fmt::format(fmt::runtime(text), fmt::format("{:X}", lane)));
  }
  return all;
}

std::string common_source(const Access& access) {
  return render(common_template, {{"old_opencl", old_opencl_preamble},
                                  {"width", access.width},
                                  {"ledger_entries", ledger_entries},
                                  {"sum_of_lanes", each_lane("v.s{}", access.width, " + ")},
                                  {"bypasses_cache", access.bypasses_cache}});
}

std::string route_source(const Access& access) {
  return render(route_template, {{"lanes", access.lanes}, {"loads", access.loads}});
}

Source stream_source(const Access& access) {
  return {render(stream_template, {{"common", common_source(access)},
                                   {"route", route_source(access)},
                                   {"local_vectors", local_set_bytes / access.vector_bytes()},
                                   {"lane_numbers", each_lane("0x{}", access.width, ", ")}})};
}

Launch read_global(const Route& route, std::int64_t set_bytes) {
  return route.launch("read_global", {BufferSlot{1}, bits_of(route.access, set_bytes)});
}

Launch read_local(const Route& route) {
  return route.launch("read_local", {number(Pattern::data), bits_of(route.access, local_set_bytes)});
}

Launch write_global(const Route& route, Pattern pattern) {
  return route.launch("write_global", {BufferSlot{1}, number(pattern)});
}

Launch copy_global(const Route& route) { return route.launch("copy_global", {BufferSlot{1}, BufferSlot{2}}); }

Launch count_matches(const Route& route, Pattern pattern) {
  return route.launch("count_matches", {BufferSlot{1}, number(pattern)});
}

}  // namespace flopsmith::memory
